/* Pairs of functions that must do the same to every register: one has CDE instructions, and its
 * twin has ordinary ones, which QEMU itself runs. The model in `twin.rs` makes them equivalent.
 * Each takes the address of its registers, and leaves them there. */

.syntax unified
.thumb

.macro CDE_SUB d, n, m
  .if cde; cx3 p1, \d, \n, \m, #0; .else; sub.w \d, \n, \m; .endif
.endm
.macro CDE_MLA cond, d, n, m
  .if cde; cx3a\cond p1, \d, \n, \m, #0; .else; mla\cond \d, \n, \m, \d; .endif
.endm
.macro CDE_UMLAL low, high, n, m
  .if cde; cx3da p1, \low, \high, \n, \m, #0; .else; umlal \low, \high, \n, \m; .endif
.endm
.macro CDE_NEG size, d, m
  .if cde; vcx2 p1, \d, \m, #0; .else; vneg.f\size \d, \m; .endif
.endm
.macro CDE_EOR_Q block, d, n, m
  .if cde; vcx3\block p1, \d, \n, \m, #0; .else; veor\block \d, \n, \m; .endif
.endm
.macro CDE_ORR_Q block, d, m
  .if cde; vcx2a\block p1, \d, \m, #0; .else; vorr\block \d, \d, \m; .endif
.endm

.macro core_registers
  .irp r, r0, r1, r2, r3, r4, r5, r6, r7, r8, r9, r10, r11, r12, lr
    CDE_MLA , \r, r3, r8
    CDE_SUB r2, \r, r2
    CDE_SUB r9, r9, \r
  .endr
  CDE_UMLAL r0, r1, r12, lr
  CDE_UMLAL r2, r3, r4, r0
  CDE_UMLAL r4, r5, r6, r7
  CDE_UMLAL r10, r11, r2, r9
.endm

.macro flags
  .if cde
    cx2 p1, r5, apsr_nzcv, #0
    cx2 p1, apsr_nzcv, r1, #0
  .else
    mrs r6, apsr
    and r5, r6, #0xf0000000
    bfc r6, #28, #4
    and r7, r1, #0xf0000000
    orr r6, r6, r7
    msr apsr_nzcvq, r6
  .endif
  mov.w r6, #0
  mov.w r7, #0
.endm

.macro it_block yes, no
  itete \yes
  CDE_MLA \yes, r0, r1, r2
  CDE_MLA \no, r3, r0, r2
  add\yes r4, r4, r0
  CDE_MLA \no, r5, r3, r4
  CDE_MLA , r6, r5, r0
  ittt \no
  add\no r1, r1, r6
  CDE_MLA \no, r2, r1, r4
  CDE_MLA \no, r8, r2, r4
  add.w r9, r9, r8
.endm

.macro it_blocks
  it_block eq, ne
  it_block cs, cc
  it_block mi, pl
  it_block vs, vc
  it_block hi, ls
  it_block ge, lt
  it_block gt, le
.endm

.macro fp_registers
  .irp s, 0, 1, 2, 7, 14, 15, 16, 17, 24, 31
    CDE_NEG 32, s\s, s4
    CDE_NEG 32, s4, s20
    CDE_NEG 32, s20, s\s
    vadd.i32 q5, q5, q1
  .endr
  .irp d, 0, 1, 7, 8, 15
    CDE_NEG 64, d\d, d3
    CDE_NEG 64, d3, d12
  .endr
  .irp q, 0, 1, 2, 3, 4, 5, 6
    CDE_EOR_Q , q\q, q7, q\q
    CDE_EOR_Q , q7, q\q, q3
  .endr
.endm

.macro vpt_blocks
  vpstete
  CDE_EOR_Q t, q0, q1, q2
  CDE_ORR_Q e, q3, q0
  vaddt.i8 q4, q3, q0
  CDE_EOR_Q e, q5, q4, q6
  CDE_EOR_Q , q6, q5, q7
  vptte.u8 hi, q1, q2
  CDE_EOR_Q t, q7, q0, q1
  CDE_EOR_Q t, q1, q7, q3
  vadde.i8 q2, q2, q1
  vpstee
  CDE_EOR_Q t, q0, q0, q5
  CDE_EOR_Q e, q3, q3, q5
  CDE_EOR_Q e, q4, q4, q5
.endm

.macro tail_predication
  .irp size, 8, 16, 32, 64
    and r0, r1, #31
    adds r0, #1
    lsrs r1, #5
    dlstp.\size lr, r0
1:  CDE_EOR_Q , q0, q1, q0
    vadd.i8 q1, q1, q0
    vpst
    CDE_EOR_Q t, q4, q4, q1
    CDE_NEG 32, s8, s0
    CDE_MLA , r2, r3, r4
    letp lr, 1b
    CDE_EOR_Q , q5, q5, q0
  .endr
.endm

/* The first floating-point instruction begins a context, which CONTROL shows. */
.macro first_fp_instruction
  .irp pad, 0, 4
    sub sp, #\pad
    mrs r0, control
    bic r0, #0xc
    msr control, r0
    isb
    CDE_SUB r4, r4, r5
    mrs r1, control
    CDE_NEG 32, s1, s18
    mrs r2, control
    add sp, #\pad
    add r6, r6, r1, lsl #\pad
    add r7, r7, r2, lsl #\pad
  .endr
  vmsr p0, r3
.endm

.macro function body
  push {r0, r4-r11, lr}
  vpush {s16-s31}
  vmrs r1, fpscr
  push {r1, r2}
  vldmia r0!, {s0-s31}
  ldmia r0!, {r1-r3}
  vmsr p0, r1
  msr apsr_nzcvqg, r2
  vmsr fpscr_nzcvqc, r3
  ldm r0, {r0-r12, lr}
  \body
  push {r0-r12, lr}
  ldr r0, [sp, #128]
  vstmia r0!, {s0-s31}
  vmrs r1, p0
  mrs r2, apsr
  vmrs r3, fpscr
  stmia r0!, {r1-r3}
  .rept 2
    pop {r1-r7}
    stmia r0!, {r1-r7}
  .endr
  pop {r1, r2}
  vmsr fpscr, r1
  vpop {s16-s31}
  pop {r0, r4-r11, pc}
.endm

#ifndef BODIES
#define BODIES core_registers, flags, it_blocks, fp_registers, vpt_blocks, tail_predication, first_fp_instruction
#endif

.section .table, "a"
.globl table
table:
.irp body, BODIES
  .irp with_cde, 0, 1
    .text
    .set cde, \with_cde
    .thumb_func
    \body\()_\with_cde: function \body
  .endr
  .section .table, "a"
  .word \body\()_0, \body\()_1
.endr
.word 0, 0
