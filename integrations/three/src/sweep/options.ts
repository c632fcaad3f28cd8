import type { Vector2Like, Vector3Like } from 'three';
import { checkList, setDoubles, setPair } from '../abi/values.js';
import { first } from '../abi/memory.js';
import { choice, whole } from '../error.js';
import * as abi from '../generated/abi.js';

/** A Vector3 will do. */
export interface CurvePoint extends Vector3Like {
  /** In radians. Positive lowers the right side. */
  roll?: number;
  /** Of the profile. */
  scale?: number;
  /** In metres, before `scale`. The default is the profile's own. */
  width?: number;
}

export interface SweepOptions {
  /** The default is 'smooth', which passes through the points. The last two are Bézier curves. */
  curve?: 'linear' | 'smooth' | 'quadratic' | 'cubic';
  closed?: boolean;
  /** Largest gap from the true surface along the path, in metres. The default is 0.005. */
  tolerance?: number;
  /** For each span, in place of the tolerance. */
  segments?: number;
  /** The default, 'level', suits roads and walls; 'minimal' suits pipes and cables. */
  frames?: 'level' | 'minimal';
  /** A corner that would stretch the profile more is bevelled. The default is 2. */
  miterLimit?: number;
  /** Closes the ends, if the profile has caps. The default is true. */
  caps?: boolean;
  /** The default is 'tile'. */
  uv?: 'tile' | 'stretch' | 'fit';
  /** In metres. The default is 1. */
  tile?: number;
  /** V follows each line of vertices, rather than the centre line. */
  railV?: boolean;
  /** Subtracted from all positions. Floats are coarse beyond 10 km. */
  origin?: Vector3Like;
}

export interface PropOptions {
  /** In metres. The default is 10. */
  spacing?: number;
  /** How far along the path the first stands, in metres. */
  start?: number;
  /** Where on the profile. */
  offset?: Vector2Like;
  /** In radians. At zero a prop's +Z points along the path. */
  heading?: number;
  /** False lets it lean with slope and roll. */
  upright?: boolean;
}

const curves = ['linear', 'smooth', 'quadratic', 'cubic'] as const;
const frames = ['level', 'minimal'] as const;
const uvModes = ['tile', 'stretch', 'fit'] as const;
const point = new abi.CurvePoint();

export function stagePoints(points: readonly CurvePoint[]): number {
  checkList(points, "a path's points");
  const address = first.reserve(points.length * abi.CurvePoint.bytes);
  for (let i = 0; i < points.length; ++i) {
    const from = points[i];
    point.at = address + i * abi.CurvePoint.bytes;
    setDoubles(point.position, from);
    point.roll = from.roll ?? 0;
    point.scale = from.scale ?? 1;
    point.width = from.width ?? 0;
  }
  return address;
}

export function stageSweepOptions(from: SweepOptions): number {
  const to = abi.SweepOptions.fresh();
  if (from.curve !== undefined) to.curve = choice(curves, from.curve, 'curve');
  if (from.closed !== undefined) to.closed = Number(from.closed);
  if (from.tolerance !== undefined) to.tolerance = from.tolerance;
  if (from.segments !== undefined) to.segments = whole(from.segments, 'the number of segments');
  if (from.frames !== undefined) to.frames = choice(frames, from.frames, 'kind of frames');
  if (from.miterLimit !== undefined) to.miterLimit = from.miterLimit;
  if (from.caps !== undefined) to.caps = Number(from.caps);
  if (from.uv !== undefined) to.uv = choice(uvModes, from.uv, 'UV mode');
  if (from.tile !== undefined) to.tile = from.tile;
  if (from.railV !== undefined) to.railV = Number(from.railV);
  if (from.origin !== undefined) setDoubles(to.origin, from.origin);
  to.fixedOrigin = 1;
  return to.at;
}

export function stagePropOptions(from?: PropOptions): number {
  const to = abi.PropOptions.fresh();
  if (from?.spacing !== undefined) to.spacing = from.spacing;
  if (from?.start !== undefined) to.start = from.start;
  if (from?.offset !== undefined) setPair(to.offset, from.offset);
  if (from?.heading !== undefined) to.heading = from.heading;
  if (from?.upright !== undefined) to.upright = Number(from.upright);
  return to.at;
}
