import { BakedCrowd, Crowd, Profile, SweepGeometry, type SweepOptions } from 'populace-three';
import {
  BoxGeometry,
  InstancedMesh,
  MathUtils,
  Matrix4,
  Mesh,
  Path,
  Raycaster,
  Shape,
  Vector2,
  Vector3,
} from 'three';
import type { BufferGeometry, Object3D } from 'three';
import { above, below, check, equal, present, refuses, type Tests } from './checks.js';
import { gap, verticesOf } from './skinning.js';
import { loadModel, Stage } from './stage.js';

/** That of path.csv. */
const path = [new Vector3(), new Vector3(20, 1, 5), new Vector3(30, 2, 30), new Vector3(10, 2, 50)];
const line = (length: number): Vector3[] => [new Vector3(), new Vector3(length, 0, 0)];

/** It is right only for a closed surface whose faces all look outward. */
function volume(geometry: BufferGeometry): number {
  const corners = Array.from(present(geometry.index).array, (index) =>
    new Vector3().fromBufferAttribute(geometry.getAttribute('position'), index).addScalar(3),
  );
  let sum = 0;
  for (let i = 0; i < corners.length; i += 3)
    sum += corners[i].dot(corners[i + 1].cross(corners[i + 2]));
  return sum / 6;
}

/** An attribute's numbers at every corner of every triangle, from the least. */
function valuesOf(root: Object3D, attribute: string): number[] {
  const meshes = root
    .getObjectsByProperty('isMesh', true)
    .filter((one): one is Mesh => one instanceof Mesh);
  return meshes
    .flatMap(({ geometry }) => [...geometry.toNonIndexed().getAttribute(attribute).array])
    .sort((a, b) => a - b);
}

export const sweepTests: Tests = {
  async "a road has the command line's vertices and look"() {
    const [profile, { scene }] = await Promise.all([
      Profile.create({ shape: 'road' }),
      loadModel('road.glb'),
    ]);
    const road = new Mesh(new SweepGeometry(profile, path), profile.materials);
    road.castShadow = road.receiveShadow = true;
    below(gap(verticesOf(road), verticesOf(scene)), 1e-4, 'the gap');
    below(new Stage(15).mismatch(road, scene), 0.01, 'the mismatch');
  },

  async "the other options make what the command line's do"() {
    const tunnel = await Profile.create({ shape: 'tunnel', width: 6, height: 5 });
    const inside = { inward: true, creaseAngle: MathUtils.degToRad(5) };
    const circle = await Profile.create({ shape: 'circle', width: 2 }, inside);
    const cases: [string, Profile, SweepOptions][] = [
      ['loop', tunnel, { closed: true, curve: 'linear', miterLimit: 1.1, tile: 3, railV: true }],
      [
        'pipe',
        circle,
        { curve: 'cubic', segments: 7, frames: 'minimal', uv: 'stretch', caps: false },
      ],
    ];
    for (const [name, profile, options] of cases) {
      const { scene } = await loadModel(`${name}.glb`);
      const sweep = new Mesh(new SweepGeometry(profile, path, options).clone());
      below(gap(verticesOf(sweep), verticesOf(scene)), 1e-4, `the ${name}'s gap`);
      for (const attribute of ['normal', 'uv']) {
        const [ours, theirs] = [sweep, scene].map((root) => valuesOf(root, attribute));
        equal(ours.length, theirs.length, `the ${name}'s corners`);
        const errors = ours.map((value, i) => Math.abs(value - theirs[i]));
        below(Math.max(...errors), 1e-3, `the error of the ${name}'s ${attribute}`);
      }
    }
  },

  async "a Shape with a hole makes a closed solid of Pappus's volume"() {
    const square = (r: number): Vector2[] =>
      [
        [-r, -r],
        [r, -r],
        [r, r],
        [-r, r],
      ].map(([x, y]) => new Vector2(x, y));
    const shape = new Shape(square(1)).closePath();
    shape.holes.push(new Path(square(0.5)));
    const sweep = new SweepGeometry(await Profile.create(shape), path, { frames: 'minimal' });
    above(sweep.length, 76, 'the length');
    below(Math.abs(volume(sweep) / (3 * sweep.length) - 1), 0.002, 'the error of the volume');
    equal(sweep.clone().getAttribute('position').count, sweep.vertexCount, "a clone's vertices");
  },

  async 'updates grow and shrink it, on screen and for picking'() {
    const profile = await Profile.create({ shape: 'circle', width: 2 });
    const live = new Mesh(new SweepGeometry(profile, line(1)));
    const stage = new Stage(20);
    const ray = new Raycaster(new Vector3(20, 9, 5), new Vector3(0, -1, 0));
    stage.picture(live);
    for (const points of [path, line(9), path.slice(0, 3)]) {
      live.geometry.update(points);
      equal(
        stage.mismatch(live, new Mesh(new SweepGeometry(profile, points).clone())),
        0,
        'the mismatch',
      );
      equal(ray.intersectObject(live).length > 0, points.length > 2, 'a hit');
      // The runtime's memory grows, which detaches every view of it.
      new Crowd(await BakedCrowd.load('/files/hero_bone.glb'), 300_000);
    }
    const { vertexCount } = live.geometry;
    await refuses('bad argument', /point/, () =>
      live.geometry.update([path[0], new Vector3(NaN, 0, 0)]),
    );
    equal(live.geometry.vertexCount, vertexCount, 'the vertices after a refusal');
  },

  async 'props stand along it, and a fold is noted'() {
    const sweep = new SweepGeometry(
      await Profile.create({ shape: 'rectangle', width: 4 }),
      line(25),
    );
    const posts = new InstancedMesh(new BoxGeometry(), undefined, 8);
    sweep.placeProps(posts, { spacing: 10, start: 2, offset: { x: 3, y: 1 } });
    const last = new Vector3().setFromMatrixPosition(posts.getMatrixAt(2, new Matrix4()));
    equal([posts.count, sweep.notes], [3, []], 'the props and notes');
    below(last.distanceTo({ x: 22, y: 1, z: 3 }), 1e-4, "the last one's error");
    await refuses('short buffer', /25 props.*room for 8/, () =>
      sweep.placeProps(posts, { spacing: 1, start: 0.5 }),
    );
    sweep.update([
      ...line(5),
      new Vector3(5.5, 0, 0.5),
      new Vector3(5, 0, 1),
      new Vector3(0, 0, 1),
    ]);
    check(
      sweep.notes.some(({ kind }) => kind === 'fold'),
      'a fold',
    );
  },
};
