import { Group, Vector2, Vector3, type Box3, type Material, type Vector3Like } from 'three';
import { c, check, first, Handle, structs } from '../abi/memory.js';
import { boxOf, checkVector, zero } from '../abi/values.js';
import { fail, refuseClone } from '../error.js';
import * as abi from '../generated/abi.js';
import type { MaterialMaker } from '../looks.js';
import { beside, load, loadAll, readFile, type FileBytes, type Source } from '../source.js';
import { FieldPass } from './field_pass.js';
import {
  describeFootprint,
  Footprint,
  type FootprintOptions,
  type FootprintShape,
} from './footprint.js';
import { loadPlantModel, type PlantModel } from './plant_model.js';
import type { Wind } from './wind.js';

export interface Species {
  readonly name: string;
  /** The path of its plant model, from the field's file. */
  readonly plantModel: string;
  readonly bounds: Box3;
  /** How far its roots lie below the ground, in the model's metres. */
  readonly sink: number;
  readonly colorVariation: number;
  /** How far wind moves its tip, as a share of its height. */
  readonly sway: number;
}

export interface FieldOptions {
  /** The place in the file that becomes the object's origin. Floats are coarse beyond 10 km. */
  origin?: Vector3Like;
  /** Where a species' plant model is. The default is its `plantModel`, beside the field's URL. */
  model?: (species: Species) => Source;
  /** The default is a MeshLambertMaterial, since leaves are matte and lie many deep. */
  material?: MaterialMaker;
}

function infoOf(handle: Handle): abi.FieldInfo {
  const info = abi.FieldInfo.fresh();
  check(c.populace_field_info(handle.value, info.at));
  return info;
}

function readSpecies({ species, speciesCount }: abi.FieldInfo): Species[] {
  return structs(abi.Species, species, speciesCount).map(
    ({ name, plantModel, bounds, sink, colorVariation, sway }) => ({
      name,
      plantModel,
      bounds: boxOf(bounds),
      sink,
      colorVariation,
      sway,
    }),
  );
}

function modelBeside(file: FileBytes, { name, plantModel }: Species): URL {
  if (plantModel === '') {
    const cause = `${file.name}: the species '${name}' has no levels of detail yet`;
    fail(
      'bad file',
      cause,
      'load what `populace build` or `populace export --format runtime` writes',
    );
  }
  return beside(file, plantModel);
}

/** Plants, which three draws as it does any other object. */
export class Field extends Group {
  readonly species: readonly Species[];
  /** One for each material of each species. Their properties may be changed at any time. */
  readonly materials: readonly Material[];
  readonly origin: Vector3Like;
  readonly wind: Wind = { velocity: new Vector2(3.2, 1.4), strength: 1, time: 0 };
  /** Multiplies the distances at which plants thin out. */
  detail = 1;
  /** The share of the plants that is ever drawn. */
  density = 1;
  /** Multiplies the size of a pixel, by which levels of detail are chosen. */
  coarseness = 1;

  /** @internal */ readonly handle: Handle;
  /** @internal Counts changes of the footprints. */ revision = 0;
  readonly #models: readonly PlantModel[];
  readonly #pass: FieldPass;

  /** Loads a `.foliage` file and the models of its species. */
  static async load(source: Source, options?: FieldOptions): Promise<Field> {
    const file = await readFile(source);
    const loaded = load(file, (bytes, count, out) => c.populace_field_load(bytes, count, 0, out));
    const handle = new Handle(loaded, 'field', c.populace_field_destroy);
    let models: PlantModel[] = [];
    try {
      const species = readSpecies(infoOf(handle));
      const sources = species.map((one) => options?.model?.(one) ?? modelBeside(file, one));
      models = await loadAll(sources.map(loadPlantModel));
      return new Field(handle, species, models, options);
    } catch (error) {
      for (const model of models) model.dispose();
      handle.dispose();
      throw error;
    }
  }

  private constructor(
    handle: Handle,
    species: Species[],
    models: PlantModel[],
    options?: FieldOptions,
  ) {
    super();
    const origin = options?.origin ?? zero;
    checkVector(origin);
    this.origin = new Vector3().copy(origin);
    this.handle = handle;
    this.species = species;
    this.#models = models;
    models.forEach(({ levels }, index) => {
      check(c.populace_field_set_levels(handle.value, index, first.bytes(levels), levels.length));
    });
    this.castShadow = this.receiveShadow = true;
    this.#pass = new FieldPass(this, models, options?.material);
    this.materials = this.#pass.meshes.map((mesh) => mesh.material);
    for (const mesh of this.#pass.meshes) this.add(mesh);
  }

  /** Hidden ones too. */
  get plantCount(): number {
    return infoOf(this.handle).plantCount;
  }

  /** How many plants its footprints hide. */
  get hiddenCount(): number {
    return infoOf(this.handle).hiddenCount;
  }

  /** How many plants the last picture had. */
  get drawnCount(): number {
    return this.#pass.plantCount;
  }

  /** Moves the wind on. */
  advance(seconds: number): void {
    this.handle.check();
    if (!Number.isFinite(seconds)) {
      fail('bad argument', `the step is ${seconds}`, 'give a finite number of seconds');
    }
    this.wind.time += seconds;
  }

  /** Its place is in the field's own space. */
  addFootprint(shape: FootprintShape, options?: FootprintOptions): Footprint {
    return new Footprint(this, describeFootprint(this, shape, options));
  }

  /** Throws. */
  override clone(): never {
    refuseClone('a field', 'load it again');
  }

  /** Frees its memory, its materials and what it has on the GPU. */
  override dispose(): void {
    this.#pass.dispose();
    for (const model of this.#models) model.dispose();
    this.handle.dispose();
    super.dispose();
  }
}
