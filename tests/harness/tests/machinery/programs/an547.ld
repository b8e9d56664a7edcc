SECTIONS {
  .text 0 : { KEEP(*(.vectors)) *(.text .text.*) *(.rodata .rodata.*) }
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}
