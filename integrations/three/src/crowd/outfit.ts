import type { Color } from 'three';
import { c, check, first, heap, none, out, result, Scratch, second } from '../abi/memory.js';
import { setColor, wordsAt } from '../abi/values.js';
import { expect, fail } from '../error.js';
import * as abi from '../generated/abi.js';
import type { BakedCrowd, Wearable } from './baked_crowd.js';

const staged = new Scratch();

/**
 * A body, and a garment or nothing for each slot. `wear` and `setTint` change it in place. Those
 * who were dressed in it stay as they were until they are dressed again.
 */
export class Outfit {
  readonly #baked: BakedCrowd;
  readonly #words: Uint32Array;

  /** @internal */
  constructor(baked: BakedCrowd, choices: number) {
    this.#baked = baked;
    this.#words = wordsAt(choices, (baked.choiceCount * abi.Choice.bytes) / 4);
  }

  /** As `NAME` or `NAME:VARIANT`. */
  get body(): string {
    return this.#name(0, this.#baked.wardrobe.bodies);
  }

  /** The index of the character that has this body. */
  get wearer(): number {
    const baked = this.#baked.handle.value;
    return result(c.populace_baked_crowd_find_wearer(baked, this.#stage(), this.count, out()));
  }

  /** As `NAME`, `NAME:VARIANT` or "none". */
  garment(slot: string): string {
    return this.#name(this.#place(slot), this.#baked.wardrobe.garments);
  }

  /** Puts on `NAME` or `NAME:VARIANT`, and takes off what is in its way. "none" empties a slot. */
  wear(slot: string, garment: string): this {
    const baked = this.#baked.handle.value;
    const choices = this.#stage();
    check(
      c.populace_baked_crowd_wear(
        baked,
        first.text(slot),
        second.text(garment),
        choices,
        this.count,
      ),
    );
    return this.#keep(choices);
  }

  /** Tints a slot's garment or, for null, the body. Each channel is from 0 to 1. */
  setTint(slot: string | null, tint: Color): this {
    const place = slot === null ? 0 : this.#place(slot);
    const choices = this.#stage();
    setColor(new abi.Choice(choices + place * abi.Choice.bytes).tint, tint);
    return this.#keep(choices);
  }

  clone(): Outfit {
    return new Outfit(this.#baked, this.#stage());
  }

  /** @internal */
  get count(): number {
    return this.#baked.choiceCount;
  }

  /** @internal Copies it into the runtime's memory, until the next call. */
  static stage(outfit: Outfit, baked: BakedCrowd): number {
    expect(outfit, Outfit, 'an Outfit');
    if (outfit.#baked !== baked) {
      fail('bad argument', 'the outfit is from another baked crowd', 'take one from this one');
    }
    return outfit.#stage();
  }

  #stage(): number {
    const address = staged.reserve(this.#words.byteLength);
    heap.u32.set(this.#words, address >> 2);
    return address;
  }

  #keep(choices: number): this {
    this.#words.set(wordsAt(choices, this.#words.length));
    return this;
  }

  #place(slot: string): number {
    const { slots } = this.#baked.wardrobe;
    const index = slots.indexOf(slot);
    if (index < 0) fail('bad argument', `there is no slot '${slot}'`, `choose ${slots.join(', ')}`);
    return 1 + index;
  }

  #name(place: number, wearables: readonly Wearable[]): string {
    const { index, variant } = new abi.Choice(this.#stage() + place * abi.Choice.bytes);
    if (index === none) return 'none';
    const { name, variants } = wearables[index];
    return variants.at(variant) ? `${name}:${variants[variant]}` : name;
  }
}
