/* The processor starts at address 0, and sets its own stack pointer. Nothing fills the RAM. */
ENTRY(run)

MEMORY {
  program (rx) : ORIGIN = 0, LENGTH = 16K
  ram (w) : ORIGIN = 0x10000, LENGTH = 768 /* The stack has the last 256 bytes. */
}

SECTIONS {
  .text : { *(.text.run) *(.text .text.* .rodata .rodata.* .srodata .srodata.*) } > program
  .data : { *(.data .data.* .sdata .sdata.*) } > ram
  .bss (NOLOAD) : { *(.bss .bss.* .sbss .sbss.*) } > ram
  /DISCARD/ : { *(.eh_frame) }
}

ASSERT(SIZEOF(.data) == 0, "error: a variable cannot have an initial value")
