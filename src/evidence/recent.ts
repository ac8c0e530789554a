/** The results of recent work, by a key that holds all that the work depends on. When it is full it starts afresh. */
export class Recent<Value> {
  readonly #values = new Map<string, Value>();
  readonly #most: number;

  constructor(most: number) {
    this.#most = most;
  }

  get(key: string, work: () => Value): Value {
    const known = this.#values.get(key);
    if (known !== undefined) return known;
    if (this.#values.size >= this.#most) this.#values.clear();
    const value = work();
    this.#values.set(key, value);
    return value;
  }
}
