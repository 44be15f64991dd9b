/** Numbers the changes of one value. A change is complete once every replica has applied it. */
export class ChangeCounter {
  started = 0;
  completed = 0;

  /** Passes the change's number to `applyChange`. */
  async track(applyChange) {
    const number = ++this.started;
    await applyChange(number);
    this.completed = number;
  }

  /** Returns the changes that overlap the time from now until its methods are called. */
  openWindow() {
    const { completed } = this;
    return {
      hasChange: () => this.started > completed,
      contains: (number) => number >= completed && number <= this.started,
      toString: () => `${completed} to ${this.started}`,
    };
  }
}
