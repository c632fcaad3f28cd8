import { MeshStandardMaterial, Shape, ShapeUtils, type Vector2Like } from 'three';
import { c, check, first, Handle, heap, out, result, start } from '../abi/memory.js';
import { checkList, setPair } from '../abi/values.js';
import { choice, fail, whole } from '../error.js';
import * as abi from '../generated/abi.js';
import { Looks } from '../looks.js';

/** In metres, as seen when looking along the path: x to the right and y up. */
export interface Outline {
  points: readonly Vector2Like[];
  /** The default is true. */
  closed?: boolean;
  /** Of the edge that starts at each point. The default is 0. */
  materials?: readonly number[];
}

/** A cross-section. A size that is left out is the shape's usual one. */
export type Section =
  | { shape: 'circle'; width?: number; sides?: number }
  | { shape: 'rectangle'; width?: number; height?: number }
  /** `width` is the carriageway's. */
  | { shape: 'road'; width?: number }
  /** The sizes are the bore's. */
  | { shape: 'tunnel'; width?: number; height?: number }
  /** `width` is what a point's `width` measures. `caps` are triangles that fill the outlines. */
  | {
      shape: 'outlines';
      outlines: readonly Outline[];
      caps?: readonly Vector2Like[];
      width?: number;
    };

export interface ProfileOptions {
  /** In radians. Sharper corners are hard edges. The default is 0.7. */
  creaseAngle?: number;
  /** Turns every face round, to see a single outline from inside. */
  inward?: boolean;
}

const shapes = ['outlines', 'circle', 'rectangle', 'road', 'tunnel'] as const;

/** With its holes, and with caps. */
function sectionOf(shape: Shape): Section {
  const { shape: outer, holes } = shape.extractPoints(12);
  // This also takes off any last point that repeats the first.
  const triangles = ShapeUtils.triangulateShape(outer, holes);
  const loops = [outer, ...holes];
  const corners = loops.flat();
  return {
    shape: 'outlines',
    outlines: loops.map((points) => ({ points, closed: true })),
    caps: triangles.flat().map((index) => corners[index]),
  };
}

function setOutlines(
  to: abi.Section,
  outlines: readonly Outline[],
  caps: readonly Vector2Like[],
): void {
  checkList(outlines, 'the outlines');
  checkList(caps, 'the caps');
  if (caps.length % 3 !== 0) {
    fail('short buffer', `the caps have ${caps.length} corners`, 'give three for each triangle');
  }
  let bytes = outlines.length * abi.Outline.bytes + 8 * caps.length;
  for (const outline of outlines as (Outline | null)[]) {
    checkList(outline?.points, "an outline's points");
    bytes += 12 * (outline?.points.length ?? 0);
  }
  to.outlines = first.reserve(bytes);
  to.outlineCount = outlines.length;
  let end = to.outlines + outlines.length * abi.Outline.bytes;
  const append = (points: readonly Vector2Like[]): number => {
    for (let i = 0; i < points.length; ++i) setPair(end + 8 * i, points[i]);
    return (end += 8 * points.length) - 8 * points.length;
  };
  outlines.forEach(({ points, closed = true, materials }, i) => {
    const edges = closed ? points.length : points.length - 1;
    if (materials !== undefined && materials.length < edges) {
      fail(
        'short buffer',
        `outline ${i} has ${materials.length} materials for ${edges} edges`,
        'give one for each',
      );
    }
    const outline = new abi.Outline(to.outlines + i * abi.Outline.bytes);
    outline.pointCount = points.length;
    outline.closed = Number(closed);
    outline.points = append(points);
    outline.materials = end;
    for (let k = 0; k < points.length; ++k, end += 4) {
      heap.u32[end >> 2] = whole(materials?.[k] ?? 0, 'a material');
    }
  });
  to.caps = append(caps);
  to.capCount = caps.length / 3;
}

function describe(section: Section | null, options?: ProfileOptions): abi.Section {
  if (typeof section !== 'object' || section === null) {
    fail('bad argument', 'there is no section', "give a Shape, or such as {shape: 'road'}");
  }
  const to = abi.Section.fresh();
  to.shape = choice(shapes, section.shape, 'shape');
  to.width = section.width ?? to.width;
  if ('height' in section) to.height = section.height ?? to.height;
  if ('sides' in section) to.sides = whole(section.sides ?? to.sides, 'the number of sides');
  if (section.shape === 'outlines') setOutlines(to, section.outlines, section.caps ?? []);
  to.creaseAngle = options?.creaseAngle ?? to.creaseAngle;
  to.inward = Number(options?.inward ?? false);
  return to;
}

/** A section that is ready to sweep. Any number of sweeps can share it. */
export class Profile {
  /** For `new Mesh(sweep, profile.materials)`. They are plain, but for a road's or a tunnel's. */
  readonly materials: MeshStandardMaterial[];

  /** @internal */ readonly handle: Handle;
  readonly #looks: Looks;

  static async create(section: Section | Shape, options?: ProfileOptions): Promise<Profile> {
    await start();
    const described = describe(section instanceof Shape ? sectionOf(section) : section, options);
    const created = result(c.populace_profile_create(described.at, out()));
    const handle = new Handle(created, 'profile', c.populace_profile_destroy);
    const info = abi.ProfileInfo.fresh();
    check(c.populace_profile_info(handle.value, info.at));
    return new Profile(handle, await Looks.read(info.looks, 'the profile', false));
  }

  private constructor(handle: Handle, looks: Looks) {
    this.handle = handle;
    this.#looks = looks;
    this.materials = looks.materials;
    // three draws nothing of a group that has no material.
    if (this.materials.length === 0) this.materials.push(new MeshStandardMaterial());
  }

  /** Its sweeps keep their shape, and throw if they are updated. */
  dispose(): void {
    this.#looks.dispose();
    this.handle.dispose();
  }
}
