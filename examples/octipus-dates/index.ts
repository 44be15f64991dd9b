const DAY_MS = 86_400_000;

interface DateRange {
  from: string;
  to: string;
  weekends: boolean;
}

/** Days since 1970, or NaN if `date` is invalid. */
function toEpochDay(date: string): number {
  const parsed = new Date(`${date}T00:00:00Z`);
  return (parsed.toJSON() as string | null)?.startsWith(`${date}T`) ? parsed.getTime() / DAY_MS : NaN;
}

/** The weekdays before a day, counted from the Monday three days before 1970. */
function countWeekdaysBefore(day: number): number {
  const weeks = Math.floor((day + 3) / 7);
  return weeks * 5 + Math.min(day + 3 - weeks * 7, 5);
}

export default {
  name: 'dates',

  initialize({ logger }: { logger: { debug(message: string): void } }) {
    logger.debug('ready to count');
  },

  tools: {
    days_between({ from, to, weekends }: DateRange) {
      const invalidDate = [from, to].find((date) => Number.isNaN(toEpochDay(date)));
      if (invalidDate !== undefined) return { error: `"${invalidDate}" is no date. Write it as YYYY-MM-DD.` };
      const toDayIndex = (date: string) => (weekends ? toEpochDay(date) : countWeekdaysBefore(toEpochDay(date)));
      return { days: toDayIndex(to) - toDayIndex(from) };
    },
  },
};
