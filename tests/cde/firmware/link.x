/* Both of QEMU's boards have memory at these Secure addresses, and QEMU loads and zeroes the data. */
ENTRY(reset)
PROVIDE(SVCall = HardFault);
EXTERN(HardFault UsageFault SVCall)
SECTIONS {
  .text 0x10000000 : {
    LONG(0x30008000) LONG(reset) LONG(0) LONG(HardFault) LONG(0) LONG(0) LONG(UsageFault)
    LONG(0) LONG(0) LONG(0) LONG(0) LONG(SVCall)
    *(.text .text.* .rodata .rodata.*)
  }
  .data 0x30000000 : { *(.data .data.* .bss .bss.*) }
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}
