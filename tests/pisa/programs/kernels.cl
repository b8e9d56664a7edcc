/* The benchmark's kernels in OpenCL C, statement for statement. */

kernel void vector_add(global const float *a, global const float *b, global float *sum) {
  size_t place = get_global_id(0);
  sum[place] = a[place] + b[place];
}

kernel void tree_sum(global const uint *input, global uint *sums) {
  local uint tile[256];
  size_t own = get_local_id(0), size = get_local_size(0);
  tile[own] = input[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (size_t stride = 128; stride > 0; stride /= 2) {
    if (own < stride && own + stride < size) tile[own] += tile[own + stride];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (own == 0) sums[get_group_id(0)] = tile[0];
}

#define TILE 16

/* The matrices are square, so a row has a word for every four columns. */
kernel void matrix_product(global const char4 *a, global const char4 *b, global int *product) {
  local char4 a_tile[TILE * TILE], b_tile[TILE * TILE];
  size_t x = get_local_id(0), y = get_local_id(1);
  size_t column = get_global_id(0), row = get_global_id(1), depth = get_global_size(0) / 4;
  int sum = 0;
  for (size_t start = 0; start < depth; start += TILE) {
    a_tile[y * TILE + x] = a[row * depth + start + x];
    b_tile[y * TILE + x] = b[column * depth + start + y];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (size_t k = 0; k < TILE; k++) {
      int4 products = convert_int4(a_tile[y * TILE + k]) * convert_int4(b_tile[k * TILE + x]);
      sum += products.x + products.y + products.z + products.w;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  product[row * get_global_size(0) + column] = sum;
}
