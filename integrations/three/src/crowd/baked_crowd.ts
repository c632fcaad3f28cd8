import { BufferAttribute, InstancedBufferGeometry, IntType, Vector2 } from 'three';
import type { Box3, Vector3Like } from 'three';
import {
  c,
  check,
  first,
  Handle,
  heap,
  none,
  out,
  result,
  second,
  structs,
  texts,
} from '../abi/memory.js';
import { boxOf, checkList, setVector, wordsAt } from '../abi/values.js';
import { fail, whole } from '../error.js';
import * as abi from '../generated/abi.js';
import { Looks } from '../looks.js';
import { influenceSet, setFloats, setMesh } from '../mesh.js';
import { load, readFile, type Source } from '../source.js';
import { FaceSheet } from './face_sheet.js';
import { Outfit } from './outfit.js';

export interface Clip {
  readonly name: string;
  /** In seconds. */
  readonly duration: number;
  /** Holds every part at every time. */
  readonly bounds: Box3;
  /** How far it walks in one loop, as (x, z). */
  readonly travel: Vector2;
  /** The part of that by which the clip itself moves the model. */
  readonly rootMotion: Vector2;
}

export interface Character {
  readonly name: string;
  readonly encoding: 'bone' | 'vertex';
  /** In metres, as asked for. */
  readonly tolerance: number;
  /** In metres, as measured. */
  readonly error: number;
  /** Besides the full mesh. */
  readonly lodCount: number;
  readonly clips: readonly Clip[];
  readonly parts: readonly string[];
  readonly sockets: readonly string[];
}

/** A body or a garment. */
export interface Wearable {
  readonly name: string;
  /** Null for a body. */
  readonly slot: string | null;
  readonly variants: readonly string[];
}

/** Its lists are empty unless the crowd was baked from a wardrobe. */
export interface Wardrobe {
  readonly bodies: readonly Wearable[];
  readonly slots: readonly string[];
  readonly garments: readonly Wearable[];
}

function readCharacter(from: abi.Character): Character {
  return {
    name: from.name,
    encoding: from.encoding === abi.ENCODING_BONE ? 'bone' : 'vertex',
    tolerance: from.tolerance,
    error: from.error,
    lodCount: from.lodCount,
    clips: structs(abi.Clip, from.clips, from.clipCount).map((clip) => ({
      name: clip.name,
      duration: clip.duration,
      bounds: boxOf(clip.bounds),
      travel: new Vector2().fromArray(heap.f32, clip.travel >> 2),
      rootMotion: new Vector2().fromArray(heap.f32, clip.rootMotion >> 2),
    })),
    parts: texts(from.parts, from.partCount),
    sockets: texts(from.sockets, from.socketCount),
  };
}

function readWardrobe(from: abi.Wardrobe): Wardrobe {
  const slots = texts(from.slots, from.slotCount);
  const wearables = (address: number, count: number): Wearable[] =>
    structs(abi.Wearable, address, count).map((item) => ({
      name: item.name,
      slot: item.slot === none ? null : slots[item.slot],
      variants: texts(item.variants, item.variantCount),
    }));
  return {
    bodies: wearables(from.bodies, from.bodyCount),
    slots,
    garments: wearables(from.garments, from.garmentCount),
  };
}

function readGeometry(info: abi.BakedCrowdInfo): InstancedBufferGeometry {
  const { mesh, flags } = info;
  const geometry = new InstancedBufferGeometry();
  setMesh(geometry, mesh);
  // Frames hold no tangents, and three takes them for all vertices or for none.
  if (info.columns === 0) setFloats(geometry, 'tangent', mesh.tangents, 4);
  setFloats(geometry, 'a_color', mesh.colors, 4);
  setFloats(geometry, 'a_column', info.columns, 1);
  setFloats(geometry, 'a_face_uv', info.faceUvs, 2);
  const flagBytes = heap.u8.slice(flags, flags + 4 * mesh.vertexCount);
  geometry.setAttribute('a_flags', new BufferAttribute(flagBytes, 4));
  if (info.variants !== 0) {
    const variants = wordsAt(info.variants, mesh.vertexCount);
    geometry.setAttribute('a_variants', new BufferAttribute(variants, 1));
  }
  for (let set = 0; 4 * set < mesh.influences; ++set) {
    const [joints, weights] = influenceSet(mesh, set);
    joints.gpuType = IntType;
    geometry.setAttribute(`a_joints${set}`, joints).setAttribute(`a_weights${set}`, weights);
  }
  return geometry;
}

function infoOf(handle: Handle): abi.BakedCrowdInfo {
  const info = abi.BakedCrowdInfo.fresh();
  check(c.populace_baked_crowd_info(handle.value, info.at));
  return info;
}

/** A file from `populace bake`. Any number of crowds and avatars can share it. */
export class BakedCrowd {
  readonly characters: readonly Character[];
  readonly wardrobe: Wardrobe;
  /** How many faces a member can choose from. */
  readonly faceCount: number;

  /** @internal */ readonly geometry: InstancedBufferGeometry;
  /** @internal */ readonly faces: FaceSheet | null;
  /** @internal */ readonly handle: Handle;
  /** @internal */ readonly looks: Looks;
  readonly #names: { characters: string[]; clips: string[][] };

  static async load(source: Source): Promise<BakedCrowd> {
    const file = await readFile(source);
    const handle = new Handle(
      load(file, c.populace_baked_crowd_load),
      'baked crowd',
      c.populace_baked_crowd_destroy,
    );
    try {
      const info = infoOf(handle);
      const tangents = info.columns === 0 && info.mesh.tangents !== 0;
      return new BakedCrowd(handle, await Looks.read(info.looks, file.name, tangents));
    } catch (error) {
      handle.dispose();
      throw error;
    }
  }

  private constructor(handle: Handle, looks: Looks) {
    const info = infoOf(handle);
    this.handle = handle;
    this.looks = looks;
    this.characters = structs(abi.Character, info.characters, info.characterCount).map(
      readCharacter,
    );
    this.wardrobe = readWardrobe(info.wardrobe);
    this.geometry = readGeometry(info);
    const { faceImage, faceColumns, faceRows } = info;
    this.faces =
      faceImage === none ? null : new FaceSheet(looks.images[faceImage], faceColumns, faceRows);
    this.faceCount = faceImage === none ? 0 : faceColumns * faceRows;
    this.#names = {
      characters: this.characters.map(({ name }) => name),
      clips: this.characters.map(({ clips }) => clips.map(({ name }) => name)),
    };
  }

  /** `body` is `NAME` or `NAME:VARIANT`. Without it, this takes the first. */
  defaultOutfit(body?: string): Outfit {
    const count = this.choiceCount;
    const choices = first.reserve(count * abi.Choice.bytes);
    const name = body === undefined ? 0 : second.text(body);
    check(c.populace_baked_crowd_default_outfit(this.handle.value, name, choices, count));
    return new Outfit(this, choices);
  }

  /** An outfit for each place, such that neighbours differ. */
  randomOutfits(places: readonly Vector3Like[], seed = 1): Outfit[] {
    checkList(places, 'the places');
    const each = this.choiceCount;
    const { length } = places;
    const choices = first.reserve(length * each * abi.Choice.bytes);
    const points = second.reserve(12 * length);
    for (let i = 0; i < length; ++i) setVector(points + 12 * i, places[i]);
    const baked = this.handle.value;
    check(
      c.populace_baked_crowd_random_outfits(
        baked,
        points,
        length,
        whole(seed, 'the seed'),
        choices,
        length * each,
      ),
    );
    return places.map((_, i) => new Outfit(this, choices + i * each * abi.Choice.bytes));
  }

  /** Dispose of its crowds and avatars first: they throw if they are drawn after this. */
  dispose(): void {
    this.handle.dispose();
    this.geometry.dispose();
    this.looks.dispose();
    this.faces?.dispose();
  }

  /** @internal Of an outfit: its body, and one for each slot. */
  get choiceCount(): number {
    return 1 + this.wardrobe.slots.length;
  }

  /** @internal It lasts until the next call. */
  info(): abi.BakedCrowdInfo {
    return infoOf(this.handle);
  }

  /** @internal */
  findCharacter(key: string | number): number {
    const index = indexIn(this.#names.characters, key, 'character');
    if (index >= 0) return index;
    return result(
      c.populace_baked_crowd_find_character(this.handle.value, second.text(key as string), out()),
    );
  }

  /** @internal The runtime is asked only about strange names, for which it lists the nearest. */
  find(kind: 'clip' | 'part' | 'socket', character: number, key: string | number): number {
    const { parts, sockets } = this.characters[character];
    const names =
      kind === 'clip' ? this.#names.clips[character] : kind === 'part' ? parts : sockets;
    const index = indexIn(names, key, kind);
    if (index >= 0) return index;
    const name = second.text(key as string);
    return result(
      c[`populace_baked_crowd_find_${kind}`](this.handle.value, character, name, out()),
    );
  }
}

function indexIn(names: readonly string[], key: string | number, kind: string): number {
  if (typeof key !== 'number') return names.indexOf(key);
  if (whole(key, 'an index') < names.length) return key;
  return fail(
    'bad argument',
    `there is no ${kind} ${key} among ${names.length}`,
    'count from zero',
  );
}
