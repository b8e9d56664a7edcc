//------------------------------------------------------------------------------
// Inputs. Until `to_machine_order`, a value's lowest word comes first.
//------------------------------------------------------------------------------

static uint32_t state[4];

// Doty-Humphrey's small fast chaotic generator.
static uint32_t random_word(void) {
  uint32_t word = state[0] + state[1] + state[3]++;
  state[0] = state[1] ^ state[1] >> 9;
  state[1] = state[2] + (state[2] << 3);
  state[2] = (state[2] << 21 | state[2] >> 11) + word;
  return word;
}

static uint32_t random_below(uint32_t limit) {
  uint32_t mask = limit - 1, number;
  if (!mask) return 0;
  mask |= mask >> 1, mask |= mask >> 2, mask |= mask >> 4, mask |= mask >> 8, mask |= mask >> 16;
  do number = random_word() & mask;
  while (number >= limit);
  return number;
}

INLINE uint32_t words_of(uint32_t bits) { return (bits + 31) >> 5; }

// A lane has at most four words. Bits beyond its width are ignored.
static uint32_t lane[4];

static void put_lane(uint32_t *value, uint32_t at, uint32_t bits) {
  value += at >> 5;
  if (bits < 32) {
    uint32_t mask = (((uint32_t)1 << bits) - 1) << (at & 31);
    *value = (*value & ~mask) | (lane[0] << (at & 31) & mask);
  } else {
    for (uint32_t word = 0; word < bits >> 5; word++) value[word] = lane[word];
  }
}

static void take_listed(const ig1v_list *list, uint32_t index) {
  lane[0] = index;
  if (!list->words) return;
  const uint32_t *entry = list->words + (index << (list->bits >> 6));
  for (uint32_t word = 0; word < words_of(list->bits); word++) lane[word] = entry[word];
}

static void take_single_bit(uint32_t bits) {
  uint32_t bit = random_word() & (bits - 1);
  for (uint32_t word = 0; word < words_of(bits); word++)
    lane[word] = (uint32_t)(word == bit >> 5) << (bit & 31);
}

// A number of either sign, of which every length is as likely.
static void take_short(uint32_t bits) {
  uint32_t choice = random_word(), length = choice & (bits - 1), sign = 0 - (choice >> 31);
  for (uint32_t word = 0; word < words_of(bits); word++) {
    uint32_t mask = word < length >> 5 ? UINT32_MAX : 0;
    if (word == length >> 5) mask = ((uint32_t)1 << (length & 31)) - 1;
    lane[word] = (random_word() & mask) ^ sign;
  }
}

// A float near 1 that may have few digits, so that sums overlap and roundings tie.
static void take_moderate(const ig1v_list *view) {
  uint32_t choice = random_word(), top = words_of(view->bits) - 1;
  uint32_t shift = ((view->bits - 1u) & 31) - view->exponent_bits;
  uint32_t bias = ((uint32_t)1 << (view->exponent_bits - 1)) - 1;
  uint32_t exponent = bias - 7 + (choice & (choice & 64 && bias > 64 ? 63 : 15));
  uint32_t zeros = choice & 128 ? 0 : choice >> 8 & (view->bits - 1u);
  for (uint32_t word = 0; word <= top; word++)
    lane[word] = word < zeros >> 5 ? 0 : random_word() << (word == zeros >> 5 ? zeros & 31 : 0);
  lane[top] &= ((uint32_t)1 << shift) - 1;
  lane[top] |= (exponent | choice >> 31 << view->exponent_bits) << shift;
}

enum relation { SUM, DIFFERENCE, EXCLUSIVE_OR, RELATIONS };

// Makes the lane one whose `relation` with the lane of `other` is what it is now.
static void relate(const uint32_t *other, uint32_t at, uint32_t bits, uint32_t relation) {
  uint32_t carry = relation == SUM;
  for (uint32_t word = 0; word < words_of(bits); word++) {
    uint32_t term = other[(at >> 5) + word] >> (at & 31);
    if (relation == SUM) term = ~term;
    uint32_t sum = lane[word] + term + carry;
    carry = carry ? sum <= term : sum < term;
    lane[word] = relation == EXCLUSIVE_OR ? lane[word] ^ term : sum;
  }
}

// One is drawn for each operand. Those from `UNIFORM` on work on words, the others on lanes.
enum style {
  LISTED, SHORT = 2, SINGLE_BIT = 4, MIXED, ONE_LANE, RELATED,
  UNIFORM = 9, SPARSE = 13, DENSE, EQUAL, STYLES,
  OFFSETS
};

static void draw_lanes(uint32_t index, uint32_t style) {
  const ig1v_operand *operand = &plan->operands[index];
  const ig1v_list *view = operand->views[random_below(operand->view_count)];
  const uint32_t *other = operands[random_below(index ? index : 1)].words;
  uint32_t *value = operands[index].words, bits = view->bits, choice = random_word();
  uint32_t chosen = style == ONE_LANE ? random_below(operand->bits) & ~(bits - 1) : 0;
  for (uint32_t at = 0; at < operand->bits; at += bits) {
    uint32_t own = style == MIXED ? random_word() & 3 : style;
    if (style == OFFSETS || (style == ONE_LANE && at != chosen)) {
      lane[0] = style == OFFSETS ? (random_word() & 15) << (choice & 3) : 0;
      lane[1] = lane[2] = lane[3] = 0;
    } else if (own < SHORT || own > SINGLE_BIT) {
      take_listed(view, random_below(view->count));
      if (own >= RELATED && index) relate(other, at, bits, random_below(RELATIONS));
    } else if (view->exponent_bits) {
      take_moderate(view);
    } else if (own == SINGLE_BIT) {
      take_single_bit(bits);
    } else {
      take_short(bits);
    }
    put_lane(value, at, bits);
  }
}

static void draw(uint32_t index, uint32_t style) {
  if (style < UNIFORM || style == OFFSETS) {
    draw_lanes(index, style);
    return;
  }
  uint32_t *value = operands[index].words, words = words_of(plan->operands[index].bits);
  const uint32_t *other = style == EQUAL && index ? operands[random_below(index)].words : NULL;
  for (uint32_t word = 0; word < words; word++) {
    uint32_t bits = other ? other[word] : random_word();
    if (style == SPARSE || style == DENSE) {
      bits &= random_word();
      bits &= random_word();
    }
    value[word] = style == DENSE ? ~bits : bits;
  }
}

// `seat` is the dial's place in its sweep, so that no two are staggered alike.
static void set_dial(const ig1v_dial *dial, uint32_t seat, uint32_t digit) {
  const ig1v_list *list = dial->list;
  uint32_t *value = operands[dial->operand].words, end = plan->operands[dial->operand].bits;
  take_listed(list, digit);
  if (dial->place >= 0) {
    put_lane(value, (uint32_t)dial->place, list->bits);
    return;
  }
  for (uint32_t at = 0; at < end; at += list->bits) {
    put_lane(value, at, list->bits);
    if (dial->place != IG1V_STAGGERED) continue;
    for (uint32_t step = 0; step <= seat; step++) digit = digit + 1 == list->count ? 0 : digit + 1;
    take_listed(list, digit);
  }
}

static void to_machine_order(uint32_t *value, uint32_t bits) {
  if (bits & 31) value[bits >> 5] &= ((uint32_t)1 << (bits & 31)) - 1;
  if (!IS_BIG_ENDIAN) return;
  static unsigned char reversed[sizeof(ig1v_value)];
  uint32_t size = (bits + 7) >> 3;
  for (uint32_t at = 0; at < size; at++)
    reversed[size - 1 - at] = (unsigned char)(value[at >> 2] >> ((at & 3) << 3));
  for (uint32_t at = 0; at < size; at++) ((unsigned char *)value)[at] = reversed[at];
}
