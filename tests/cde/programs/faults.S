/* The pairs of the firmware `faults`, in the order of its `Probe`. They are short, since it interrupts
 * them at every instruction. Its SVCall handler jumps to r10, and its own fault handler steps over
 * four bytes. */

.macro with_context
  cmp r0, r0
  itt eq
  CDE_MLA eq, r4, r1, r2
  addeq r1, r1, r4
  movs r0, #11
  dlstp.8 lr, r0
1:vpste
  CDE_EOR_Q t, q0, q0, q5
  vadde.i8 q6, q6, q0
  letp lr, 1b
.endm

.macro without_context
  mrs r0, control
  bic r0, #0xc
  msr control, r0
  isb
  CDE_MLA , r5, r3, r8
  CDE_NEG 32, s1, s18
  mrs r2, control
  vmov r6, s1
  /* Until there was a context, an interrupt was free to change these. */
  .irp q, q0, q1, q2, q3
    vmov \q, q4
  .endr
.endm

.macro undefined
  udf.w #0
.endm

.macro no_model
  cx1 p2, r0, #0
.endm

/* The fault's return address is that of the next instruction. */
.macro escalated_call
  cpsid i
  svc 0
  cx3a p1, r0, r1, r2, #0
  cpsie i
.endm

/* Runs the code up to `.Lreturned` as the SVCall handler. */
.macro call_handler id
  adr r10, .Lhandler\id + 1
  svc 0
.endm

.macro handler id
  b .Lreturned\id
.Lhandler\id:
.endm

.macro return id
  bx lr
.Lreturned\id:
  mov r10, #0
.endm

/* Returns to a CDE instruction with `bits` of xPSR flipped. */
.macro with_state bits, id
  call_handler \id
  vcx3 p1, q0, q1, q2, #0
  handler \id
  ldr r0, [sp, #28]
  eor r0, #\bits
  str r0, [sp, #28]
  return \id
.endm

.macro outside_thumb
  with_state 0x1000000, \@
.endm

/* ECI says that the first beat has run. */
.macro half_done
  with_state 0x1000, \@
.endm

/* Runs `code` with r8 in CPACR and r9 in CONTROL. */
.macro restricted id, code:vararg
  movw r11, #0xed88
  movt r11, #0xe000
  str r8, [r11]
  dsb
  msr control, r9
  isb
  \code
  mrs r7, control
  call_handler \id
  handler \id
  mov r0, #0xf00000
  str r0, [r11]
  movs r0, #0
  msr control, r0
  isb
  return \id
.endm

.macro core_in_handler id
  call_handler \id
  handler \id
  CDE_MLA , r4, r5, r6
  return \id
.endm

.macro restricted_core
  restricted \@, CDE_MLA , r4, r1, r2
.endm

.macro restricted_fp
  restricted \@, CDE_NEG 32, s1, s18
.endm

.macro restricted_under_handler
  restricted \@, core_in_handler _\@
.endm

/* A handler stays on the main stack, whatever CONTROL.SPSEL is. Secure code finds that bit set when a
 * Non-secure handler calls it. */
.macro process_stack_selected
  selecting \@
.endm

.macro selecting id
  call_handler \id
  handler \id
  sub r0, sp, #8192
  msr psp, r0
  mrs r0, control
  orr r0, #2
  msr control, r0
  isb
  CDE_MLA , r4, r5, r6
  CDE_NEG 32, s17, s18
  return \id
.endm

#define BODIES with_context, without_context, undefined, no_model, escalated_call, outside_thumb, \
  half_done, restricted_core, restricted_fp, restricted_under_handler, process_stack_selected
#include "twins.S"
