/* A guest is code from another compiler. It starts with a table, at `GUEST` of the firmware. */
ENTRY(table)
SECTIONS {
  .text 0x10040000 : { KEEP(*(.table)) *(.text .text.* .rodata .rodata.*) }
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}
