const COUNT = new Intl.NumberFormat("en");
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });
const DAY = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });

export const NOTHING = "–";

export const count = (value) => (Number.isFinite(value) ? COUNT.format(value) : NOTHING);

export function number(value, digits = 4) {
  if (!Number.isFinite(value)) return NOTHING;
  const rounded = Number(value.toPrecision(digits));
  const isFar = rounded !== 0 && (Math.abs(rounded) < 1e-3 || Math.abs(rounded) >= 1e7);
  return isFar ? rounded.toExponential() : String(rounded);
}

/** As the report writes it: shares in per cent. */
export function metric(name, value) {
  const isShare = /(accuracy|_rate)$/.test(name) && value !== null && value >= 0 && value <= 1;
  return isShare ? `${(100 * value).toFixed(2)}%` : number(value);
}

export function duration(seconds) {
  if (!(seconds > 0)) return NOTHING;
  const minutes = Math.round(seconds / 60);
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return minutes < 100 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** The local time, after the day if that is not today. */
export function moment(time) {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return NOTHING;
  const isToday = date.toDateString() === new Date().toDateString();
  return isToday ? CLOCK.format(date) : `${DAY.format(date)}, ${CLOCK.format(date)}`;
}

export const words = (name) => String(name).replaceAll(/[-_]/g, " ");

export const sentence = (text) => text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
