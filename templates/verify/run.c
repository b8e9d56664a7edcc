//------------------------------------------------------------------------------
// Running the checks
//------------------------------------------------------------------------------

// How often a random input is drawn anew while its accesses leave the buffers.
#define ATTEMPTS 8
{%- if is_watched %}
// After so many bits of operands, a line shows that the program has not hung.
#define BITS_BETWEEN_SIGNS 131072u
{%- endif %}

enum verdict { AGREES, DIFFERS, STRAYS, REFUSED };

static uint32_t passed, failed, unchecked;
static uint32_t compared, skipped;
static const char *refusal;
static volatile bool is_in_instruction;

static void print_input(void) {
  for (uint32_t index = 0; index < plan->operand_count; index++) {
    const ig1v_operand *operand = &plan->operands[index];
    if (operand->role == IG1V_PASSED) print_value("  operand ", operand->name, &operands[index], operand->bits);
  }
  for (uint32_t index = 0; index < plan->immediate_count; index++) {
    bool is_negative = plan->immediates[index].is_signed && immediates[index] >> 31;
    begin_line("  immediate ");
    print(plan->immediates[index].name);
    print(is_negative ? " = -" : " = ");
    print_decimal(is_negative ? 0 - immediates[index] : immediates[index]);
    end_line("");
  }
  print_memory_before();
}

static void report_difference(void) {
  print_input();
  for (uint32_t index = 0; index < plan->result_count; index++) {
    const ig1v_result *result = &plan->results[index];
    print_value("  instruction ", result->name, &actual[index], result->bits);
    print_value("  semantics ", result->name, &expected[index], result->bits);
  }
  print_memory_differences();
  begin_line("DIFFERS");
  end_line("");
  failed++;
}

void ig1v_trapped(const char *what) {
  if (is_in_instruction) print_input();
  begin_line("TRAPPED: ");
  print(what);
  end_line(is_in_instruction ? "" : ", in the test's own code: the compiler's flags may not suit the machine");
  is_in_instruction = false;
  failed++;
}

static void choose_variant(uint32_t number) {
  variant = number;
  immediates = plan->variants;
  for (uint32_t index = 0; index < plan->immediate_count; index++) {
    immediates += number;
    __asm__("" : "+r"(immediates));  // Or the loop would become a multiplication.
  }
}

static enum verdict compare(void) {
  // The checks read and write the words as other types.
  __asm__ __volatile__("" : : : "memory");
  if (!plan->buffer_count) check->semantics(immediates, operands, expected);
  else if (!run_semantics_in_memory()) return STRAYS;
  is_in_instruction = true;
  const char *message = check->instruction(variant, operands, actual);
  is_in_instruction = false;
  __asm__ __volatile__("" : : : "memory");
  if (message) return refusal = message, REFUSED;
  for (uint32_t index = 0; index < plan->result_count; index++)
    for (uint32_t word = words_of(plan->results[index].bits); word--;)
      if (actual[index].words[word] != expected[index].words[word]) return DIFFERS;
  return !plan->buffer_count || memory_agrees() ? AGREES : DIFFERS;
}

static enum verdict try_input(void) {
  for (uint32_t index = 0; index < plan->operand_count; index++)
    if (IS_BIG_ENDIAN || plan->operands[index].bits & 31)
      to_machine_order(operands[index].words, plan->operands[index].bits);
  enum verdict verdict = compare();
  if (verdict == DIFFERS) return verdict;
  if (verdict == AGREES) compared++;
  if (plan->buffer_count) refresh_memory();
{%- if is_watched %}
  static uint32_t work;
  work += plan->result_count ? 64 + plan->results->bits : 64;
  work += plan->operand_count ? plan->operands->bits : 0;
  if (work >= BITS_BETWEEN_SIGNS) {
    work = 0;
    begin_line("busy");
    end_line("");
  }
{%- endif %}
  return verdict;
}

// These two say whether all agreed.
static bool run_sweep(const ig1v_sweep *sweep) {
  static uint32_t digits[IG1V_DIALS];
  static bool is_drawn[IG1V_OPERANDS];
  for (uint32_t index = 0; index < plan->operand_count; index++) is_drawn[index] = plan->operands[index].buffer < 0;
  for (uint32_t seat = 0; seat < sweep->dial_count; seat++) {
    digits[seat] = 0;
    is_drawn[sweep->dials[seat].operand] = false;
  }
  for (uint32_t turn = 0;;) {
    choose_variant(sweep->takes_every_variant ? turn : random_below(plan->variant_count));
    for (uint32_t seat = 0; seat < sweep->dial_count; seat++) set_dial(&sweep->dials[seat], seat, digits[seat]);
    for (uint32_t index = 0; index < plan->operand_count; index++)
      if (is_drawn[index]) draw(index, random_word() & (STYLES - 1));
    enum verdict verdict = try_input();
    if (verdict == DIFFERS) return false;
    skipped += verdict != AGREES;

    if (sweep->takes_every_variant && ++turn < plan->variant_count) continue;
    turn = 0;
    uint32_t seat = 0;
    while (seat < sweep->dial_count && ++digits[seat] == sweep->dials[seat].list->count) digits[seat++] = 0;
    if (seat == sweep->dial_count) return true;
  }
}

static bool run_random(void) {
  for (uint32_t left = RANDOM_INPUTS; left; left--) {
    enum verdict verdict = STRAYS;
    for (int attempt = 0; verdict == STRAYS && attempt < ATTEMPTS; attempt++) {
      choose_variant(random_below(plan->variant_count));
      for (uint32_t index = 0; index < plan->operand_count; index++) {
        uint32_t choice = random_word();
        if (plan->operands[index].buffer < 0)
          draw(index, attempt && choice >> 31 ? (uint32_t)OFFSETS : choice & (STYLES - 1));
      }
      verdict = try_input();
    }
    if (verdict == DIFFERS) return false;
    skipped += verdict != AGREES;
  }
  return true;
}

static void report_obstacle(const char *obstacle) {
  begin_line("not checked: ");
  end_line(obstacle);
  unchecked++;
}

// A check owes nothing to those before it, so that it gets the same inputs when it runs alone.
static void start_check(void) {
  plan = check->plan;
  for (int word = 0; word < 3; word++) state[word] = plan->seed[word];
  state[3] = 1;
  for (uint32_t word = 0; word < IG1V_WORDS; word++) {
    for (uint32_t index = 0; index < IG1V_OPERANDS; index++) operands[index].words[word] = 0;
    for (uint32_t index = 0; index < IG1V_RESULTS; index++) actual[index].words[word] = expected[index].words[word] = 0;
  }
  lane[0] = lane[1] = lane[2] = lane[3] = 0;
  compared = skipped = 0;
  refusal = NULL;
  start_memory();
}

static void run_check(void) {
  start_check();
  bool agrees = true;
  for (uint32_t index = 0; agrees && index < plan->sweep_count; index++) agrees = run_sweep(&plan->sweeps[index]);
  if (!agrees || !run_random()) {
    report_difference();
  } else if (!compared) {
    report_obstacle(refusal ? refusal : "every input makes an access that is misaligned or leaves its buffer");
  } else {
    begin_line("passed: ");
    print_decimal(compared);
    print(" inputs, ");
    print_decimal(skipped);
    end_line(" skipped");
    passed++;
  }
}
{% if has_system %}
#ifdef HAS_SIGNALS
static sigjmp_buf next_check;

static void on_signal(int number) {
  ig1v_trapped(number == SIGILL    ? "illegal instruction"
               : number == SIGSEGV ? "segmentation fault"
               : number == SIGBUS  ? "bus error"
               : number == SIGFPE  ? "arithmetic exception"
               : number == SIGABRT ? "abort"
                                   : "breakpoint");
  // After any other signal, memory may be damaged.
  if (number == SIGILL) siglongjmp(next_check, 1);
  _exit(1);
}

static void run_guarded(void) {
  static const int signals[] = {SIGILL, SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGTRAP};
  static struct sigaction action;
  action.sa_handler = on_signal;
  for (size_t index = 0; index < sizeof signals / sizeof *signals; index++) sigaction(signals[index], &action, NULL);
  if (!sigsetjmp(next_check, 1)) run_check();
}
#define run_check run_guarded
#endif
{% endif %}
static uint32_t first_check(void) {
  uint32_t number = FIRST_CHECK;
{%- if is_watched %}
  // To go on after a crash, `intrinsics-gen verify` sets these bits in the program's file.
  static const volatile char bits[] = "{{ resumption }}";
  for (size_t at = 0; at < {{ resumption_bits }}; at++) number |= (uint32_t)(bits[at] & 1) << at;
{%- endif %}
  return number;
}

#if defined __cplusplus && !__STDC_HOSTED__
extern "C"
#endif
int main(void);

int main(void) {
  uint32_t first = first_check();
  begin_line("start {{ fingerprint }} at check ");
  print_decimal(first);
  end_line("");
  for (uint32_t number = 0; (check = ig1v_checks[number]); number++) {
    if (number < first) continue;
    begin_line("check ");
    print_decimal(number);
    print(": ");
    end_line(check->title);
    if (check->obstacle) report_obstacle(check->obstacle);
    else run_check();
  }
  begin_line("end: ");
  print_decimal(passed);
  print(" passed, ");
  print_decimal(failed);
  print(" failed, ");
  print_decimal(unchecked);
  end_line(" not checked");
  return failed || !passed;
}
