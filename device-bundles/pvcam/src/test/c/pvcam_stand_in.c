/*
 * A stand-in for Teledyne's PVCAM library. It keeps the documented call order, parameter types and
 * ring buffer, and counts every call that breaks them. Its error codes are its own. Tests watch and
 * disturb it through the functions stand_in_*.
 */
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { NOT_STARTED = 1, STARTED_TWICE, BAD_HANDLE, BAD_PARAMETER, BUSY, NOT_SET_UP, NO_FRAME, GONE };
static const char *const MESSAGES[] = {
    "no error", "not started", "started twice", "bad handle", "bad parameter",
    "in use", "not set up", "no frame", "the camera is gone"};

enum { CAMERAS = 4, TRANSFER_SECONDS = 3, FIRST_HANDLE = 20, EDGE = 0x900, COMMAND = 0xC00 };
enum {
  WIDTH = 0x0602003A, HEIGHT = 0x06020039, DEPTH = 0x010201FF, PORT = 0x090200F7,
  SPEED = 0x01020201, GAIN = 0x01020200, UNIT = 0x09030002, METADATA = 0x0B0300A8,
  SERIAL = 0x0D020215
};

typedef struct { uint16_t x0, x1, x_binning, y0, y1, y_binning; } Region;
typedef struct { uint8_t guid[16]; int16_t handle; int32_t number; int64_t end, readout, start; } Info;

typedef struct {
  char name[32];
  int32_t width, height, only_milliseconds, open, port, speed, gain, unit, metadata;
  int32_t mode, set_up, running, failed, numbered, written, announced, unlocked, slots, dropping;
  uint32_t exposure, frame_bytes;
  Region region;
  uint8_t *ring;
  int32_t numbers[4096];
  uint16_t *scene;
  void (*callback)(Info *, void *);
  void *context;
} Camera;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static Camera cameras[CAMERAS];
static int32_t attached, listed, started, stalled, unplugged, misuses, failing_close;
static int16_t error;

static void unplug_all(void) {
  unplugged = 1;
  for (int i = 0; i < CAMERAS; i++) cameras[i].running = 0;
}

static uint16_t leave(int16_t code) {
  if (code) error = code;
  pthread_mutex_unlock(&lock);
  return !code;
}

static uint16_t misuse(int16_t code) {
  misuses++;
  return leave(code);
}

/* Takes the lock. Like a USB transfer, the wait ignores Java's interrupts, and gives up in the end. */
static void enter(void) {
  struct timespec end;
  clock_gettime(CLOCK_REALTIME, &end);
  end.tv_sec += TRANSFER_SECONDS;
  pthread_mutex_lock(&lock);
  while (stalled && !unplugged) {
    if (pthread_cond_timedwait(&changed, &lock, &end)) unplug_all();
  }
}

#define LIBRARY \
  enter(); \
  if (!started) return misuse(NOT_STARTED)

#define OPENED(handle) \
  LIBRARY; \
  int index = (handle) - FIRST_HANDLE; \
  if (index < 0 || index >= CAMERAS || !cameras[index].open) return misuse(BAD_HANDLE); \
  Camera *c = &cameras[index]

#define CAMERA(handle) \
  OPENED(handle); \
  if (unplugged) return leave(GONE)

static int32_t depth(Camera *c) { return (int32_t[]){16, 12, 8}[c->speed]; }

static void announce(Camera *c) {
  for (; !stalled && c->running && c->announced < c->written; c->announced++) {
    Info info = {.number = c->numbers[c->announced % c->slots]};
    if (c->callback) c->callback(&info, c->context);
  }
}

static void expose(Camera *c) {
  c->numbered++;
  if (c->dropping) {
    c->dropping = 0;
    return;
  }
  c->failed |= c->written - c->unlocked == c->slots;
  if (c->failed) return;
  int slot = c->written++ % c->slots;
  uint8_t *out = c->ring + (size_t)slot * c->frame_bytes;
  c->numbers[slot] = c->numbered;
  for (int y = c->region.y0; y <= c->region.y1; y++) {
    for (int x = c->region.x0; x <= c->region.x1; x++) {
      int count = c->scene[y * c->width + x], top = (1 << depth(c)) - 1;
      if (count > top) count = top;
      *out++ = count & 0xFF;
      if (depth(c) > 8) *out++ = count >> 8;
    }
  }
  announce(c);
}

uint16_t pl_pvcam_init(void) {
  enter();
  if (started) return misuse(STARTED_TWICE);
  started = 1;
  listed = unplugged ? 0 : attached;
  return leave(0);
}

uint16_t pl_pvcam_uninit(void) {
  LIBRARY;
  for (int i = 0; i < CAMERAS; i++) {
    if (cameras[i].open) return misuse(BUSY);
  }
  started = 0;
  return leave(0);
}

int16_t pl_error_code(void) { return error; }

uint16_t pl_error_message(int16_t code, char *text) { return strcpy(text, MESSAGES[code]) != NULL; }

uint16_t pl_cam_get_total(int16_t *total) {
  LIBRARY;
  *total = listed;
  return leave(0);
}

uint16_t pl_cam_get_name(int16_t index, char *name) {
  LIBRARY;
  if (index < 0 || index >= listed) return misuse(BAD_PARAMETER);
  memcpy(name, cameras[index].name, 32);
  return leave(0);
}

uint16_t pl_cam_open(const char *name, int16_t *handle, int16_t mode) {
  LIBRARY;
  if (unplugged) return leave(GONE);
  for (int i = 0; i < listed && mode == 0; i++) {
    Camera *c = &cameras[i];
    if (strcmp(name, c->name)) continue;
    if (c->open) return leave(BUSY);
    /* As an earlier program might have left it. */
    c->open = c->metadata = 1;
    c->unit = c->set_up = 0;
    *handle = FIRST_HANDLE + i;
    return leave(0);
  }
  return misuse(BAD_PARAMETER);
}

uint16_t pl_cam_close(int16_t handle) {
  OPENED(handle);
  if (c->running) return misuse(BUSY);
  c->open = 0;
  c->callback = NULL;
  int16_t code = failing_close ? GONE : 0;
  failing_close = 0;
  return leave(code);
}

uint16_t pl_cam_register_callback_ex3(int16_t handle, int32_t event, void *function, void *context) {
  CAMERA(handle);
  if (event != 1 || c->running) return misuse(BAD_PARAMETER);
  c->callback = function;
  c->context = context;
  return leave(0);
}

uint16_t pl_get_param(int16_t handle, uint32_t id, int16_t attribute, void *value) {
  CAMERA(handle);
  int32_t number;
  switch (id) {
    case WIDTH: number = c->width; break;
    case HEIGHT: number = c->height; break;
    case DEPTH: number = depth(c); break;
    case UNIT: number = c->unit; break;
    case METADATA: number = c->metadata; break;
    case SERIAL: number = 0; break;
    default: return misuse(BAD_PARAMETER);
  }
  if (attribute == 8) *(uint16_t *)value = 1;
  else if (attribute != 0) return misuse(BAD_PARAMETER);
  else if (id == SERIAL) sprintf(value, "A19B%d", index);
  else if (id >> 24 == 9) *(int32_t *)value = number;
  else *(uint16_t *)value = number;
  return leave(0);
}

uint16_t pl_set_param(int16_t handle, uint32_t id, void *value) {
  CAMERA(handle);
  if (c->running) return misuse(BUSY);
  int32_t number = id >> 24 == 9 ? *(int32_t *)value : *(int16_t *)value;
  c->set_up = 0;
  if (id == PORT && number == 0) c->port = number, c->speed = 0, c->gain = 1;
  else if (id == SPEED && number >= 0 && number <= 2) c->speed = number, c->gain = 1;
  else if (id == GAIN && number >= 1 && number <= 3) c->gain = number;
  else if (id == UNIT && number >= 0 && number <= !c->only_milliseconds) c->unit = number;
  else if (id == METADATA) c->metadata = number;
  else return leave(BAD_PARAMETER);
  return leave(0);
}

uint16_t pl_exp_setup_cont(int16_t handle, uint16_t regions, const Region *r, int16_t mode,
                           uint32_t exposure, uint32_t *frame_bytes, int16_t ring_mode) {
  CAMERA(handle);
  if (c->running) return misuse(BUSY);
  if (regions != 1 || r->x0 > r->x1 || r->x1 >= c->width || r->y0 > r->y1 || r->y1 >= c->height ||
      r->x_binning != 1 || r->y_binning != 1 || ring_mode != 2 || (mode & 0xFF) > 2 ||
      ((mode & 0xFF00) != EDGE && (mode & 0xFF00) != COMMAND)) {
    return misuse(BAD_PARAMETER);
  }
  c->region = *r, c->mode = mode, c->exposure = exposure, c->set_up = 1;
  c->frame_bytes = (r->x1 - r->x0 + 1) * (r->y1 - r->y0 + 1) * (depth(c) > 8 ? 2 : 1);
  *frame_bytes = c->frame_bytes += c->metadata ? 80 : 0;
  return leave(0);
}

uint16_t pl_exp_start_cont(int16_t handle, void *ring, uint32_t bytes) {
  CAMERA(handle);
  if (c->running) return misuse(BUSY);
  if (!c->set_up) return misuse(NOT_SET_UP);
  if (!ring || !bytes || bytes % c->frame_bytes) return misuse(BAD_PARAMETER);
  c->ring = ring, c->slots = bytes / c->frame_bytes, c->running = 1;
  c->failed = c->numbered = c->written = c->announced = c->unlocked = 0;
  return leave(0);
}

uint16_t pl_exp_trigger(int16_t handle, uint32_t *flags, uint32_t value) {
  CAMERA(handle);
  if (!c->running || (c->mode & 0xFF00) != COMMAND || *flags || value) return misuse(NOT_SET_UP);
  expose(c);
  return leave(0);
}

uint16_t pl_exp_check_cont_status(int16_t handle, int16_t *status, uint32_t *bytes, uint32_t *laps) {
  CAMERA(handle);
  *status = c->failed ? 4 : c->written > c->unlocked ? 3 : c->running;
  *bytes = *laps = 0;
  return leave(0);
}

uint16_t pl_exp_get_oldest_frame_ex(int16_t handle, void **frame, Info *info) {
  CAMERA(handle);
  if (!c->running || c->written == c->unlocked) return misuse(NO_FRAME);
  *frame = c->ring + (size_t)(c->unlocked % c->slots) * c->frame_bytes;
  *info = (Info){.handle = handle, .number = c->numbers[c->unlocked % c->slots]};
  return leave(0);
}

/* The slot is spoilt, so that a driver that reads it afterwards is found out. */
uint16_t pl_exp_unlock_oldest_frame(int16_t handle) {
  CAMERA(handle);
  if (!c->running || c->written == c->unlocked) return misuse(NO_FRAME);
  memset(c->ring + (size_t)(c->unlocked++ % c->slots) * c->frame_bytes, 0xEE, c->frame_bytes);
  return leave(0);
}

uint16_t pl_exp_abort(int16_t handle, int16_t state) {
  CAMERA(handle);
  if (state != 1) return misuse(BAD_PARAMETER);
  c->running = c->set_up = 0;
  return leave(0);
}

void stand_in_detach_all(void) { attached = misuses = 0; }

void stand_in_attach(const char *name, int32_t width, int32_t height, int32_t only_milliseconds) {
  Camera *c = &cameras[attached++];
  free(c->scene);
  *c = (Camera){.width = width, .height = height, .only_milliseconds = only_milliseconds,
                .scene = calloc((size_t)width * height, 2)};
  snprintf(c->name, sizeof c->name, "%s", name);
}

void stand_in_cable(int32_t stall, int32_t unplug) {
  pthread_mutex_lock(&lock);
  stalled = stall, unplugged = unplug;
  if (unplug) unplug_all();
  for (int i = 0; i < attached; i++) announce(&cameras[i]);
  pthread_cond_broadcast(&changed);
  leave(0);
}

/* A rising edge on a camera's trigger input. */
void stand_in_edge(int32_t index) {
  pthread_mutex_lock(&lock);
  if (cameras[index].running && (cameras[index].mode & 0xFF00) == EDGE) expose(&cameras[index]);
  leave(0);
}

int32_t stand_in_held(void) {
  int32_t held = started;
  for (int i = 0; i < CAMERAS; i++) held += cameras[i].open + cameras[i].running;
  return held;
}

int64_t stand_in_exposure_us(int32_t index) {
  return cameras[index].exposure * (cameras[index].unit ? 1LL : 1000LL);
}

/* The counts that the whole sensor's next frames get. */
uint16_t *stand_in_scene(int32_t index) { return cameras[index].scene; }
void stand_in_fail_next_close(void) { failing_close = 1; }
void stand_in_drop_next(int32_t index) { cameras[index].dropping = 1; }
int32_t stand_in_is_running(int32_t index) { return cameras[index].running; }
int32_t stand_in_unread(int32_t index) { return cameras[index].written - cameras[index].unlocked; }
int32_t stand_in_gain(int32_t index) { return cameras[index].gain; }
int32_t stand_in_misuses(void) { return misuses; }
