import { Matrix4, type Camera, type WebGLRenderer } from 'three';
import { c, check, heap } from '../abi/memory.js';
import { setDoubles, setVector } from '../abi/values.js';
import * as abi from '../generated/abi.js';
import { isOrthographic, shadowTexel, toClip, type Eye } from '../gl/sight.js';
import { WordTexture } from '../gl/word_texture.js';
import type { Field } from './field.js';
import { ShadowBox } from './shadow_box.js';

const matrix = new Matrix4();
const draw = new abi.PlantDraw();

/** Shadows make do with coarser levels. */
const shadowCoarseness = 1.5;

/** The plants that one camera sees. They stay on the GPU for as long as nothing changes. */
export class FieldView {
  readonly plants: WordTexture;
  /** For each species, then each level. */
  readonly firsts: Int32Array;
  readonly counts: Int32Array;
  /** Three for each species. */
  readonly thinnings: Float32Array;
  plantCount = 0;
  /** The last in which it was drawn. */
  frame = -1;

  readonly #asked = new Uint32Array(abi.FieldView.bytes / 4);
  readonly #box = new ShadowBox();
  #revision = -1;

  constructor(
    private readonly field: Field,
    private readonly renderer: WebGLRenderer,
    readonly camera: Camera,
    readonly levels: number,
  ) {
    this.plants = new WordTexture(renderer, 2);
    this.firsts = new Int32Array(field.species.length * levels);
    this.counts = new Int32Array(field.species.length * levels);
    this.thinnings = new Float32Array(field.species.length * 3);
  }

  /** Tells whether it uploaded anything. */
  update(eye: Eye, isShadow: boolean): boolean {
    const { field, camera } = this;
    const view = abi.FieldView.fresh();
    setDoubles(view.origin, field.origin);
    const box = isShadow && isOrthographic(camera) ? this.#box : null;
    toClip(field, camera, matrix);
    box?.cover(matrix, eye.position);
    heap.f32.set((box?.toClip ?? matrix).elements, view.toClip >> 2);
    setVector(view.eye, box?.eye ?? eye.position);
    view.detail = field.detail * eye.magnification;
    view.density = field.density;
    view.pixelAngle = eye.pixelAngle * field.coarseness * (isShadow ? shadowCoarseness : 1);
    if (isShadow) view.shadowTexel = shadowTexel(field, this.renderer, camera);
    if (!this.#isNew(view)) return false;

    this.#revision = -1; // Should the call fail, ask again.
    const list = abi.PlantList.fresh();
    check(c.populace_field_collect(field.handle.value, view.at, 0, list.at));
    this.plants.write(list.instances, (list.instanceCount * abi.PlantInstance.bytes) / 8);
    this.#keep(list);
    this.#revision = field.revision;
    return true;
  }

  #isNew(view: abi.FieldView): boolean {
    let changed = this.#revision !== this.field.revision;
    for (let i = 0; i < this.#asked.length; ++i) {
      changed ||= this.#asked[i] !== heap.u32[(view.at >> 2) + i];
      this.#asked[i] = heap.u32[(view.at >> 2) + i];
    }
    return changed;
  }

  #keep(list: abi.PlantList): void {
    this.plantCount = list.instanceCount;
    this.counts.fill(0);
    for (let i = 0; i < list.drawCount; ++i) {
      draw.at = list.draws + i * abi.PlantDraw.bytes;
      const { species } = draw;
      this.firsts[species * this.levels + draw.level] = draw.firstInstance;
      this.counts[species * this.levels + draw.level] = draw.instanceCount;
      for (let k = 0; k < 3; ++k)
        this.thinnings[3 * species + k] = heap.f32[(draw.thinning >> 2) + k];
    }
  }
}
