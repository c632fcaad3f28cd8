// A cobbled lane that is swept again, and clears the grass again, on every frame of a drag.
import { Profile, SweepGeometry, type BuiltMap, type Footprint } from 'populace-three';
import {
  CatmullRomCurve3,
  ConeGeometry,
  CylinderGeometry,
  Group,
  InstancedMesh,
  Mesh,
} from 'three';
import { MeshStandardMaterial, SphereGeometry, Vector2, Vector3, type Material } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { meshesOf, type Heights } from './land.js';

const halfWidth = 1.5;
const samples = 48;

/** A crown between two kerbs, whose feet go into the ground. */
function laneProfile(): Promise<Profile> {
  const side = [
    [1, -0.6],
    [1, 0.22],
    [0.84, 0.22],
    [0.84, 0.12],
  ];
  const left = side.map(([x, y]) => new Vector2(-x * halfWidth, y));
  const right = side.map(([x, y]) => new Vector2(x * halfWidth, y)).reverse();
  const points = [...left, new Vector2(0, 0.17), ...right];
  const materials = [1, 1, 1, 0, 0, 1, 1, 1];
  return Profile.create({ shape: 'outlines', outlines: [{ points, materials, closed: false }] });
}

/** One of the map's own, so that the lane matches its roads. */
function borrow(map: BuiltMap, name: string): Material {
  const found = meshesOf(map)
    .flatMap((mesh) => mesh.material)
    .find((one) => one.name === name);
  return found ?? new MeshStandardMaterial({ color: 0x9a9184 });
}

function pin(): Mesh {
  const head = new SphereGeometry(0.62, 24, 16).translate(0, 2, 0);
  const tip = new ConeGeometry(0.52, 1.5, 24).rotateX(Math.PI).translate(0, 0.92, 0);
  const look = new MeshStandardMaterial({ color: 0xff6a00, emissive: 0x7a2800, roughness: 0.35 });
  const mesh = new Mesh(mergeGeometries([head, tip]), look);
  mesh.castShadow = true;
  return mesh;
}

export class Lane extends Group {
  readonly pins: Mesh[];
  readonly sweep: SweepGeometry;
  readonly #curve: CatmullRomCurve3;
  readonly #posts: InstancedMesh[];
  #footprint: Footprint | undefined;

  static async create(map: BuiltMap, heights: Heights, places: number[][]): Promise<Lane> {
    return new Lane(map, heights, places, await laneProfile());
  }

  private constructor(
    private readonly map: BuiltMap,
    private readonly heights: Heights,
    places: number[][],
    profile: Profile,
  ) {
    super();
    this.pins = places.map(([x, z], i) => {
      const mesh = pin();
      mesh.name = `lane point ${i + 1}`;
      mesh.position.set(x, heights.at(x, z), z);
      return mesh;
    });
    this.#curve = new CatmullRomCurve3(this.pins.map(({ position }) => position));
    this.sweep = new SweepGeometry(profile, this.#draped(), { tile: 4, tolerance: 0.01 });
    const paving = new Mesh(this.sweep, [borrow(map, 'cobbles'), borrow(map, 'kerb')]);
    const post = new CylinderGeometry(0.09, 0.11, 0.8, 8).translate(0, 0.4, 0);
    const wood = new MeshStandardMaterial({ color: 0x6b4526 });
    this.#posts = [new InstancedMesh(post, wood, 2048), new InstancedMesh(post, wood, 2048)];
    for (const mesh of [paving, ...this.#posts]) mesh.castShadow = mesh.receiveShadow = true;
    this.add(paving, ...this.#posts, ...this.pins);
    this.update();
  }

  /** Follows the pins. */
  update(): void {
    const points = this.#draped();
    this.sweep.update(points);
    this.#posts.forEach((posts, side) => {
      const offset = { x: (side - 0.5) * 1.84 * halfWidth, y: 0.1 };
      this.sweep.placeProps(posts, { spacing: 2.5, start: 0.3, offset });
    });
    const edge = (side: number): Vector2[] =>
      points.map(({ x, z }, i) => {
        const along = this.#curve.getTangent(i / samples);
        const reach = (side * (halfWidth + 0.15)) / Math.hypot(along.x, along.z);
        return new Vector2(x - along.z * reach, z + along.x * reach);
      });
    this.#footprint?.remove();
    this.#footprint = this.map.field?.addFootprint({
      corners: [...edge(1), ...edge(-1).reverse()],
    });
  }

  /** Points along the curve that lie on the ground, and lean with it. */
  #draped(): (Vector3 & { roll: number })[] {
    return this.#curve.getPoints(samples).map((point, i) => {
      const across = this.#curve
        .getTangent(i / samples)
        .cross(new Vector3(0, 1, 0))
        .setLength(halfWidth);
      const left = this.heights.at(point.x - across.x, point.z - across.z);
      const right = this.heights.at(point.x + across.x, point.z + across.z);
      point.y = Math.max(this.heights.at(point.x, point.z), (left + right) / 2);
      return Object.assign(point, { roll: Math.atan2(left - right, 2 * halfWidth) });
    });
  }
}
