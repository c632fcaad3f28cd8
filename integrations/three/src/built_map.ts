import { Group, MathUtils, type Color, type Object3D, type Vector3, type Vector3Like } from 'three';
import { c, check, first, Handle, heap, out, result, structs, texts } from './abi/memory.js';
import { colorAt, doublesAt, vectorAt } from './abi/values.js';
import { Building } from './building.js';
import { BakedCrowd } from './crowd/baked_crowd.js';
import { Crowd, type CrowdOptions } from './crowd/crowd.js';
import { Member } from './crowd/member.js';
import { refuseClone } from './error.js';
import { Field, type FieldOptions } from './foliage/field.js';
import * as abi from './generated/abi.js';
import { loadModel, type Model } from './scenery.js';
import { beside, load, loadAll, readFile, type FileBytes } from './source.js';

/** Colours are linear. A white surface that faces the sun shows `sunColor`, plus the sky's light. */
export interface Lighting {
  readonly toSun: Vector3;
  readonly sunColor: Color;
  readonly skyColor: Color;
  /** Also the fog's. */
  readonly horizonColor: Color;
  readonly groundColor: Color;
  /** The share of the sun's light that is left in a shadow. */
  readonly shadowColor: Color;
  /** In metres: where fog hides half. */
  readonly fogDistance: number;
  /** In metres: how far shadows reach. */
  readonly shadowDistance: number;
}

export interface Viewpoint {
  readonly name: string;
  readonly eye: Vector3;
  readonly lookAt: Vector3;
  /** From top to bottom, in degrees, as a PerspectiveCamera takes it. */
  readonly fov: number;
}

export interface MapOptions {
  crowd?: CrowdOptions;
  field?: Pick<FieldOptions, 'material'>;
}

type Part = Model | Field | BakedCrowd;

function infoOf(handle: Handle): abi.MapInfo {
  const info = abi.MapInfo.fresh();
  check(c.populace_map_info(handle.value, info.at));
  return info;
}

function readLighting(info: abi.MapInfo): Lighting {
  return {
    toSun: vectorAt(info.toSun),
    sunColor: colorAt(info.sunColor),
    skyColor: colorAt(info.skyColor),
    horizonColor: colorAt(info.horizonColor),
    groundColor: colorAt(info.groundColor),
    shadowColor: colorAt(info.shadowColor),
    fogDistance: info.fogDistance,
    shadowDistance: info.shadowDistance,
  };
}

interface Parts {
  models: Map<string, Object3D>;
  field: Field | null;
  cast: BakedCrowd | null;
  all: Part[];
}

async function loadParts(file: FileBytes, info: abi.MapInfo, options?: MapOptions): Promise<Parts> {
  const buildings = structs(abi.Building, info.buildings, info.buildingCount).map((b) => b.model);
  const paths = [
    ...new Set([info.ground, ...texts(info.scenery, info.sceneryCount), ...buildings]),
  ];
  const named = paths.filter((path) => path !== '');
  const loads: Promise<Part>[] = named.map((path) => loadModel(beside(file, path)));
  const origin = doublesAt(info.origin);
  if (info.field !== '')
    loads.push(Field.load(beside(file, info.field), { ...options?.field, origin }));
  if (info.cast !== '') loads.push(BakedCrowd.load(beside(file, info.cast)));
  const all = await loadAll(loads);
  return {
    models: new Map(named.map((path, i) => [path, (all[i] as Model).root])),
    field: all.find((part) => part instanceof Field) ?? null,
    cast: all.find((part) => part instanceof BakedCrowd) ?? null,
    all,
  };
}

/** One map from `populace build`. Lights and sky are left to the scene: see `lighting`. */
export class BuiltMap extends Group {
  /** The place in the world that is this object's origin. Zero unless the ground lies far away. */
  readonly origin: Vector3Like;
  readonly ground: Object3D;
  /** Roads, with their props, and ground that takes no plants. */
  readonly scenery: readonly Object3D[];
  readonly buildings: readonly Building[];
  readonly field: Field | null;
  readonly crowd: Crowd | null = null;
  /** Everybody in the crowd, dressed and walking. */
  readonly members: readonly Member[] = [];
  readonly cameras: readonly Viewpoint[];
  readonly lighting: Lighting;
  readonly #parts: Part[];

  /** Loads a `map.json`, and the files that it names. */
  static async load(url: string | URL, options?: MapOptions): Promise<BuiltMap> {
    const file = await readFile(url);
    const handle = new Handle(load(file, c.populace_map_load), 'map', c.populace_map_destroy);
    let parts: Parts | undefined;
    try {
      parts = await loadParts(file, infoOf(handle), options);
      return new BuiltMap(file, handle, parts, options);
    } catch (error) {
      for (const part of parts?.all ?? []) part.dispose();
      throw error;
    } finally {
      handle.dispose();
    }
  }

  private constructor(file: FileBytes, handle: Handle, parts: Parts, options?: MapOptions) {
    super();
    const { models, field, cast } = parts;
    const info = infoOf(handle);
    const origin = (this.origin = doublesAt(info.origin));
    const model = (path: string): Object3D => models.get(path) ?? new Group();
    this.#parts = parts.all;
    this.name = info.name;
    this.lighting = readLighting(info);
    this.cameras = structs(abi.Viewpoint, info.cameras, info.cameraCount).map((camera) => ({
      name: camera.name,
      eye: doublesAt(camera.eye).sub(origin),
      lookAt: doublesAt(camera.lookAt).sub(origin),
      fov: MathUtils.radToDeg(camera.fieldOfView),
    }));
    this.ground = model(info.ground);
    this.scenery = texts(info.scenery, info.sceneryCount).map(model);
    for (const still of [this.ground, ...this.scenery]) still.position.copy(origin).negate();
    this.buildings = structs(abi.Building, info.buildings, info.buildingCount).map(
      (from) =>
        new Building(from, new abi.Footprint(from.footprint), model(from.model), origin, field),
    );
    this.field = field;
    if (field !== null) {
      field.wind.velocity.fromArray(heap.f32, info.windVelocity >> 2);
      field.wind.strength = info.windStrength;
    }
    if (cast !== null) {
      const count = info.memberCount;
      const ids = first.reserve(count * abi.MemberId.bytes);
      const made = result(
        c.populace_map_populate(handle.value, cast.handle.value, ids, count, out()),
        file.name,
      );
      const crowd = new Crowd(
        cast,
        new Handle(made, 'crowd', c.populace_crowd_destroy),
        options?.crowd,
      );
      this.crowd = crowd;
      this.members = structs(abi.MemberId, ids, count).map((id) => new Member(crowd, id));
    }
    for (const child of [this.ground, ...this.scenery, ...this.buildings, field, this.crowd]) {
      if (child !== null) this.add(child);
    }
  }

  /** Moves the crowd and the wind on. */
  advance(seconds: number): void {
    this.crowd?.advance(seconds);
    this.field?.advance(seconds);
  }

  /** Throws. */
  override clone(): never {
    refuseClone('a map', 'load it again');
  }

  /** Frees all that it loaded. */
  override dispose(): void {
    this.crowd?.dispose();
    for (const part of this.#parts) part.dispose();
    this.clear();
    super.dispose();
  }
}
