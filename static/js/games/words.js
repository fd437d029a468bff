const locale = document.documentElement.lang;

/** Fill a translated sentence's %(name)s places. */
export const fill = (sentence, values) => interpolate(sentence, values, true);

export const listed = (names) => new Intl.ListFormat(locale).format(names);

export function money(amount, { currency, digits }) {
  const format = { style: "currency", currency, minimumFractionDigits: digits, maximumFractionDigits: digits };
  return new Intl.NumberFormat(navigator.language, format).format(amount / 10 ** digits);
}

export function timeLeft(seconds) {
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const [unit, length] = seconds < 2 * 86400 ? ["hour", 3600] : ["day", 86400];
  return new Intl.NumberFormat(locale, { style: "unit", unit, unitDisplay: "long" }).format(Math.round(seconds / length));
}
