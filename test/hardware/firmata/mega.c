/*
 * An Arduino Mega on simavr, with its boot loader and a firmware, that runs only when told to.
 *
 *   mega BOOT_LOADER.hex FIRMWARE.hex
 *
 * Each line of input is one order:
 *   w HEX          bytes for the serial port, which arrive at the speed of the line
 *   p PORT BIT 0|1 holds a pin low, or lets its pull-up raise it
 *   r              resets the board
 *   t MS           runs for that long, then prints port L's outputs and what the serial port sent, in hex
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <simavr/avr_extint.h>
#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_hex.h>

enum { CYCLES_PER_MS = 16000, CYCLES_PER_BYTE = CYCLES_PER_MS * 10000 / 57600, BOOT_LOADER_AT = 0x3e000 };

static avr_t *avr;
static unsigned char incoming[4096], outgoing[4096], low_pins[26];
static size_t incoming_count, incoming_sent, outgoing_count;

static void load(const char *path) {
  ihex_chunk_p chunks;
  int count = read_ihex_chunks(path, &chunks);
  if (count <= 0) exit(1);
  for (int index = 0; index < count; index++) {
    memcpy(avr->flash + chunks[index].baseaddr, chunks[index].data, chunks[index].size);
  }
}

static void hear(avr_irq_t *irq, uint32_t byte, void *unused) {
  if (outgoing_count < sizeof outgoing) outgoing[outgoing_count++] = byte;
}

static void never_sleep(avr_t *board, avr_cycle_count_t cycles) {}

static void set_pin(char port, int bit, int level) {
  unsigned char *low = &low_pins[port - 'A'];
  *low = level ? *low & ~(1 << bit) : *low | 1 << bit;
  avr_ioport_external_t held = {.name = port, .mask = *low, .value = 0};
  avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL(port), &held);
  avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(port), bit), level);
}

static void reset(void) {
  uint32_t no_console_and_no_sleep = 0;
  avr_reset(avr);
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_console_and_no_sleep);
  /* Firmata uses no external interrupt, and simavr would look at each one's low pin on every cycle. */
  for (int interrupt = 0; interrupt < 8; interrupt++) avr_extint_set_strict_lvl_trig(avr, interrupt, 0);
}

static void run(int duration_ms) {
  avr_irq_t *receiver = avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT);
  for (long cycles = 0; cycles < (long)duration_ms * CYCLES_PER_MS; cycles += CYCLES_PER_BYTE) {
    if (incoming_sent < incoming_count) avr_raise_irq(receiver, incoming[incoming_sent++]);
    for (avr_cycle_count_t end = avr->cycle + CYCLES_PER_BYTE; avr->cycle < end;) {
      if (avr_run(avr) == cpu_Crashed) exit(1);
    }
  }
  if (incoming_sent == incoming_count) incoming_sent = incoming_count = 0;
  avr_ioport_state_t port;
  avr_ioctl(avr, AVR_IOCTL_IOPORT_GETSTATE('L'), &port);
  printf("= %02x", (unsigned)(port.port & port.ddr));
  for (size_t index = 0; index < outgoing_count; index++) printf("%02x", outgoing[index]);
  outgoing_count = 0;
  puts("");
  fflush(stdout);
}

int main(int count, char **arguments) {
  if (count != 3) return 2;
  avr = avr_make_mcu_by_name("atmega2560");
  avr_init(avr);
  avr->frequency = CYCLES_PER_MS * 1000;
  avr->sleep = never_sleep;
  avr->codeend = avr->flashend;
  avr->reset_pc = BOOT_LOADER_AT;
  load(arguments[1]);
  load(arguments[2]);
  avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), hear, NULL);
  reset();

  char line[1024], port;
  int first, second;
  while (fgets(line, sizeof line, stdin)) {
    if (line[0] == 'r') reset();
    else if (sscanf(line, "t %d", &first) == 1) run(first);
    else if (sscanf(line, "p %c %d %d", &port, &first, &second) == 3) set_pin(port, first, second);
    else if (line[0] == 'w') {
      for (char *at = line + 2; incoming_count < sizeof incoming; at += 2) {
        if (sscanf(at, "%2hhx", &incoming[incoming_count]) != 1) break;
        incoming_count++;
      }
    }
  }
  return 0;
}
