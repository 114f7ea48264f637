/*
 * A stand-in for ViALUX's ALP-4 library with one unit. It keeps the documented call order, error
 * codes and data formats, and counts every call that breaks them. Tests watch and disturb it
 * through the functions stand_in_*.
 */
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
  NOT_ONLINE = 1001, NOT_IDLE, BAD_DEVICE, ALREADY_ALLOCATED, BAD_PARAMETER, BAD_ADDRESS,
  MEMORY_FULL, SEQUENCE_IN_USE, REMOVED = 1012
};
enum { DEVICE_ID = 7, SERIAL = 12345, SEQUENCES = 4, LEAST_PICTURE = 70, DARK_PHASE = 44 };
enum { MASTER = 2301, SLAVE, WITH_DARK_PHASE = 2105, UNINTERRUPTED };

typedef struct {
  int32_t pictures, format, mode, timing[5]; /* illuminate, picture, delay, width, trigger delay */
  uint8_t *mirrors, *uploaded;
} Sequence;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static int32_t width = 1280, height = 800, type = 12, memory = 1000, row_bytes = 160;
static int32_t allocated, stalled, unplugged, misuses, left_lit, failing_upload;
static int32_t mode, polarity, edge, triggers_needed, pulses, shown_count, shown_timing[5];
static int64_t end_us;
static Sequence sequences[SEQUENCES], *running;
static uint8_t *shown;
static void (*on_show)(const uint8_t *mirrors, int32_t pictures);

static int64_t now_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

static int32_t leave(int32_t code) {
  pthread_mutex_unlock(&lock);
  return code;
}

static int32_t misuse(int32_t code) {
  misuses++;
  return leave(code);
}

/* Takes the lock. Like a USB transfer, the wait ignores Java's interrupts. */
static void enter(void) {
  pthread_mutex_lock(&lock);
  while (stalled && !unplugged) pthread_cond_wait(&changed, &lock);
  if (running && triggers_needed <= 0 && now_us() >= end_us) running = NULL;
}

#define DEVICE(id) \
  enter(); \
  if (!allocated || (id) != DEVICE_ID) return misuse(BAD_DEVICE); \
  if (unplugged) return leave(REMOVED)

#define SEQUENCE(id) \
  if ((id) < 1 || (id) > SEQUENCES || !sequences[(id) - 1].mirrors) return misuse(BAD_PARAMETER); \
  Sequence *s = &sequences[(id) - 1]

static int32_t free_pictures(void) {
  int32_t left = memory;
  for (int i = 0; i < SEQUENCES; i++) left -= sequences[i].pictures;
  return left;
}

static void release(Sequence *s) {
  free(s->mirrors);
  free(s->uploaded);
  memset(s, 0, sizeof *s);
}

int32_t AlpDevAlloc(int32_t serial, int32_t flags, int32_t *id) {
  enter();
  if (flags) return misuse(BAD_PARAMETER);
  if (unplugged || (serial && serial != SERIAL)) return leave(NOT_ONLINE);
  if (allocated) return leave(ALREADY_ALLOCATED);
  allocated = 1;
  mode = MASTER;
  *id = DEVICE_ID;
  return leave(0);
}

int32_t AlpDevHalt(int32_t id) {
  DEVICE(id);
  left_lit |= running != NULL;
  running = NULL;
  return leave(0);
}

int32_t AlpDevFree(int32_t id) {
  enter();
  if (!allocated || id != DEVICE_ID) return misuse(BAD_DEVICE);
  if (running) return misuse(NOT_IDLE);
  for (int i = 0; i < SEQUENCES; i++) release(&sequences[i]);
  allocated = 0;
  return leave(0);
}

int32_t AlpDevControl(int32_t id, int32_t what, int32_t value) {
  DEVICE(id);
  if (running) return misuse(NOT_IDLE);
  if (what == 2004 && (value == 2006 || value == 2007)) polarity = value;
  else if (what == 2005 && (value == 2008 || value == 2009)) edge = value;
  else return misuse(BAD_PARAMETER);
  return leave(0);
}

int32_t AlpDevInquire(int32_t id, int32_t what, int32_t *value) {
  DEVICE(id);
  switch (what) {
    case 2000: *value = SERIAL; break;
    case 2003: *value = free_pictures(); break;
    case 2021: *value = type; break;
    case 2057: *value = height; break;
    case 2058: *value = width; break;
    default: return misuse(BAD_PARAMETER);
  }
  return leave(0);
}

int32_t AlpSeqAlloc(int32_t id, int32_t planes, int32_t pictures, int32_t *sequence) {
  DEVICE(id);
  if (planes != 1 || pictures < 1) return misuse(BAD_PARAMETER);
  for (int i = 0; i < SEQUENCES && pictures <= free_pictures(); i++) {
    if (sequences[i].mirrors) continue;
    sequences[i] = (Sequence){pictures, 0, WITH_DARK_PHASE, {33334 - DARK_PHASE, 33334},
                              calloc(pictures, (size_t)width * height), calloc(pictures, 1)};
    *sequence = i + 1;
    return leave(0);
  }
  return misuse(MEMORY_FULL);
}

int32_t AlpSeqFree(int32_t id, int32_t sequence) {
  DEVICE(id);
  SEQUENCE(sequence);
  if (running) return misuse(running == s ? SEQUENCE_IN_USE : NOT_IDLE);
  release(s);
  return leave(0);
}

int32_t AlpSeqControl(int32_t id, int32_t sequence, int32_t what, int32_t value) {
  DEVICE(id);
  SEQUENCE(sequence);
  if (running == s) return misuse(SEQUENCE_IN_USE);
  if (what == 2104 && (value == WITH_DARK_PHASE || value == UNINTERRUPTED)) s->mode = value;
  else if (what == 2110 && value >= 0 && value <= 3) s->format = value;
  else return misuse(BAD_PARAMETER);
  return leave(0);
}

int32_t AlpSeqInquire(int32_t id, int32_t sequence, int32_t what, int32_t *value) {
  DEVICE(id);
  SEQUENCE(sequence);
  switch (what) {
    case 2203: *value = s->timing[1]; break;
    case 2204: *value = s->timing[0]; break;
    case 2211: *value = LEAST_PICTURE; break;
    default: return misuse(BAD_PARAMETER);
  }
  return leave(0);
}

int32_t AlpSeqPut(int32_t id, int32_t sequence, int32_t first, int32_t count, const uint8_t *in) {
  DEVICE(id);
  SEQUENCE(sequence);
  if (running == s) return misuse(SEQUENCE_IN_USE);
  if (!in) return misuse(BAD_ADDRESS);
  if (count == 0) count = s->pictures - first;
  if (first < 0 || count < 1 || first + count > s->pictures) return misuse(BAD_PARAMETER);
  if (failing_upload) return leave(failing_upload);
  uint8_t *out = s->mirrors + (size_t)first * width * height;
  for (size_t picture = 0; picture < (size_t)count; picture++) {
    for (int y = 0; y < height; y++) {
      size_t row = picture * height + (s->format == 3 ? height - 1 - y : y);
      for (int x = 0; x < width; x++) {
        *out++ = s->format == 0   ? in[row * width + x] >> 7
                 : s->format == 1 ? in[row * width + x] & 1
                                  : in[row * row_bytes + x / 8] >> (7 - x % 8) & 1;
      }
    }
    s->uploaded[first + picture] = 1;
  }
  return leave(0);
}

int32_t AlpSeqTiming(int32_t id, int32_t sequence, int32_t illuminate, int32_t picture,
                     int32_t delay, int32_t pulse, int32_t trigger_delay) {
  DEVICE(id);
  SEQUENCE(sequence);
  if (running == s) return misuse(SEQUENCE_IN_USE);
  if (!picture) picture = illuminate ? illuminate + delay + DARK_PHASE : 33334;
  if (!illuminate) illuminate = picture - delay - DARK_PHASE;
  if (picture < LEAST_PICTURE || picture > 10000000 || delay > 130000 || illuminate < 1 ||
      illuminate + delay + DARK_PHASE > picture || pulse > picture) {
    return leave(BAD_PARAMETER);
  }
  memcpy(s->timing, (int32_t[]){illuminate, picture, delay, pulse, trigger_delay}, sizeof s->timing);
  return leave(0);
}

int32_t AlpProjControl(int32_t id, int32_t what, int32_t value) {
  DEVICE(id);
  if (running) return misuse(NOT_IDLE);
  if (what != 2300 || (value != MASTER && value != SLAVE)) return misuse(BAD_PARAMETER);
  mode = value;
  return leave(0);
}

int32_t AlpProjInquire(int32_t id, int32_t what, int32_t *value) {
  DEVICE(id);
  if (what != 2400) return misuse(BAD_PARAMETER);
  *value = running ? 1200 : 1201;
  return leave(0);
}

int32_t AlpProjStart(int32_t id, int32_t sequence) {
  DEVICE(id);
  SEQUENCE(sequence);
  if (running) return misuse(NOT_IDLE);
  if (memchr(s->uploaded, 0, s->pictures)) return misuse(BAD_PARAMETER);
  size_t bytes = (size_t)s->pictures * width * height;
  shown = memcpy(realloc(shown, bytes), s->mirrors, bytes);
  shown_count = s->pictures;
  memcpy(shown_timing, s->timing, sizeof shown_timing);
  pulses += s->pictures;
  left_lit = s->mode == UNINTERRUPTED;
  triggers_needed = mode == SLAVE ? s->pictures : 0;
  end_us = now_us() + (int64_t)s->pictures * s->timing[1];
  running = s;
  leave(0);
  if (on_show) on_show(shown, shown_count);
  return 0;
}

int32_t AlpProjWait(int32_t id) {
  for (;; nanosleep(&(struct timespec){0, 100000}, NULL)) {
    DEVICE(id);
    if (!running) return leave(0);
    leave(0);
  }
}

/* Another DMD, with a picture left on it by an earlier program if lit. */
void stand_in_attach(int32_t columns, int32_t rows, int32_t dmd_type, int32_t pictures,
                     int32_t packed_row_bytes, int32_t lit) {
  width = columns, height = rows, type = dmd_type, memory = pictures;
  row_bytes = packed_row_bytes, left_lit = lit;
  misuses = pulses = shown_count = failing_upload = 0;
}

void stand_in_cable(int32_t stall, int32_t unplug) {
  pthread_mutex_lock(&lock);
  stalled = stall, unplugged = unplug;
  if (unplug) running = NULL, left_lit = 0;
  pthread_cond_broadcast(&changed);
  leave(0);
}

void stand_in_trigger(void) {
  enter();
  triggers_needed--;
  leave(0);
}

int32_t stand_in_held(void) {
  pthread_mutex_lock(&lock);
  return leave(allocated + memory - free_pictures());
}

int32_t stand_in_is_dark(void) {
  enter();
  return leave(!running && !left_lit);
}

void stand_in_fail_uploads(int32_t code) { failing_upload = code; }
void stand_in_on_show(void (*callback)(const uint8_t *, int32_t)) { on_show = callback; }
int32_t stand_in_misuses(void) { return misuses; }
int32_t stand_in_pulses(void) { return pulses; }
int32_t stand_in_polarity(void) { return polarity; }
int32_t stand_in_edge(void) { return edge; }
int32_t stand_in_timing(int32_t which) { return shown_timing[which]; }
int32_t stand_in_shown_count(void) { return shown_count; }
const uint8_t *stand_in_shown(void) { return shown; }
