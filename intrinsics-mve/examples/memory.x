/* The MPS3 board with the AN547 image, a Cortex-M55. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 512K
  RAM : ORIGIN = 0x20000000, LENGTH = 512K
}
