/* Runs one OpenCL kernel, and prints the seconds that it took, without those of its compilation.
 *
 *   opencl SOURCE KERNEL GLOBAL_X GLOBAL_Y LOCAL_X LOCAL_Y BUFFER...
 *
 * Each buffer is a file. The last one is written back. */

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static cl_int status;

#define MUST(condition) \
  do { \
    if (!(condition) || status) { \
      fprintf(stderr, "opencl: %s failed with status %d\n", #condition, status); \
      exit(1); \
    } \
  } while (0)

static char *read_file(const char *path, size_t *size) {
  FILE *file;
  MUST((file = fopen(path, "rb")) && !fseek(file, 0, SEEK_END));
  *size = ftell(file);
  rewind(file);
  char *bytes;
  MUST((bytes = malloc(*size)) && fread(bytes, 1, *size, file) == *size && !fclose(file));
  return bytes;
}

static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec / 1e9;
}

int main(int count, char **arguments) {
  cl_platform_id platform;
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
  cl_program program;
  cl_kernel kernel;
  cl_mem buffer;
  size_t size;

  MUST(count > 7);
  MUST(!clGetPlatformIDs(1, &platform, 0));
  MUST(!clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, 0));
  MUST(context = clCreateContext(0, 1, &device, 0, 0, &status));
  MUST(queue = clCreateCommandQueue(context, device, 0, &status));
  char *bytes = read_file(arguments[1], &size);
  MUST(program = clCreateProgramWithSource(context, 1, (const char **)&bytes, &size, &status));
  MUST(!clBuildProgram(program, 1, &device, "", 0, 0));
  MUST(kernel = clCreateKernel(program, arguments[2], &status));
  for (int index = 7; index < count; index++) {
    bytes = read_file(arguments[index], &size);
    MUST(buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, bytes, &status));
    MUST(!clSetKernelArg(kernel, index - 7, sizeof buffer, &buffer));
  }

  size_t global[] = {atol(arguments[3]), atol(arguments[4])};
  size_t local[] = {atol(arguments[5]), atol(arguments[6])};
  double start = seconds();
  MUST(!clEnqueueNDRangeKernel(queue, kernel, 2, 0, global, local, 0, 0, 0) && !clFinish(queue));
  printf("%.9f\n", seconds() - start);

  FILE *file;
  MUST(!clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, bytes, 0, 0, 0));
  MUST((file = fopen(arguments[count - 1], "wb")) && fwrite(bytes, size, 1, file) && !fclose(file));
  return 0;
}
