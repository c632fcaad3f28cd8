// The demo world in three.js. `scripts/build-three example` serves it.
import { BuiltMap } from 'populace-three';
import { NeutralToneMapping, PerspectiveCamera, Scene, WebGLRenderer, type Light } from 'three';
import { MapControls } from 'three/addons/controls/MapControls.js';
import { addDaylight } from './daylight.js';
import { enableDragging } from './dragging.js';
import { Heights, paintLand } from './land.js';
import { Lane } from './lane.js';
import { panel } from './panel.js';

const lanePlaces = [
  [-3.6, 47],
  [-14, 50],
  [-26, 45.5],
  [-35, 37],
  [-37, 25],
];

const renderer = new WebGLRenderer({ canvas: panel.canvas, antialias: true });
renderer.shadowMap.enabled = true;
renderer.toneMapping = NeutralToneMapping;
const scene = new Scene();
const camera = new PerspectiveCamera(42, 1, 0.5, 3000);
let changed = true;

function redraw(): void {
  changed = true;
}

async function addDraggables(map: BuiltMap): Promise<void> {
  const heights = new Heights(map.ground);
  const lane = await Lane.create(map, heights, lanePlaces);
  scene.add(lane);
  enableDragging(
    panel.canvas,
    camera,
    heights,
    [
      ...map.buildings.map((object) => ({ object, moveTo: object.move.bind(object) })),
      ...lane.pins.map((object) => ({
        object,
        moveTo(place: typeof object.position) {
          object.position.copy(place);
          lane.update();
        },
      })),
    ],
    ({ name, position }) => {
      const place = `${position.x.toFixed(1)}, ${position.z.toFixed(1)}`;
      const hidden = (map.field?.hiddenCount ?? 0).toLocaleString('en');
      panel.hint.textContent = `${name} is at ${place}. ${hidden} plants are hidden.`;
      redraw();
    },
  );
}

function addControls(map: BuiltMap, sun: Light): void {
  const controls = new MapControls(camera, panel.canvas);
  controls.addEventListener('change', redraw);
  const look = (): void => {
    const viewpoint = map.cameras.at(panel.view.selectedIndex);
    if (viewpoint === undefined) return;
    camera.position.copy(viewpoint.eye);
    camera.fov = viewpoint.fov;
    controls.target.copy(viewpoint.lookAt);
    controls.update();
  };
  const configure = (): void => {
    const tier = panel.quality.selectedIndex;
    sun.castShadow = tier === 0;
    if (map.field !== null) map.field.detail = map.field.density = [1, 0.8, 0.5][tier];
    if (map.field !== null) map.field.coarseness = [1, 1.5, 2][tier];
    renderer.setPixelRatio(Math.min(devicePixelRatio, tier === 0 ? 2 : 1));
    renderer.setSize(innerWidth, innerHeight, false);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
    redraw();
  };

  for (const { name } of map.cameras) panel.view.add(new Option(name));
  const wanted = new URLSearchParams(location.search);
  for (const select of [panel.view, panel.quality]) {
    select.value = wanted.get(select.name) ?? '';
    select.selectedIndex = Math.max(select.selectedIndex, 0);
  }
  panel.paused.checked = matchMedia('(prefers-reduced-motion)').matches;
  panel.view.addEventListener('change', look);
  panel.form.addEventListener('change', configure);
  addEventListener('resize', configure);
  panel.form.hidden = false;
  look();
  configure();
}

function animate(map: BuiltMap): void {
  let last: number | undefined;
  let reported = -Infinity;
  renderer.setAnimationLoop((now) => {
    const seconds = Math.min((now - (last ?? now)) / 1000, 0.1);
    last = now;
    if (!panel.paused.checked) map.advance(seconds);
    else if (!changed) return;
    changed = false;
    renderer.render(scene, camera);

    if (now - reported < 500 && !panel.paused.checked) return;
    reported = now;
    const people = (map.crowd?.drawnCount ?? 0).toLocaleString('en');
    const plants = (map.field?.drawnCount ?? 0).toLocaleString('en');
    panel.status.textContent = `${people} people and ${plants} plants in view`;
  });
}

try {
  const map = await BuiltMap.load('../world/valley/map.json');
  panel.title.textContent = `Populace: ${map.name}`;
  scene.add(map);
  paintLand(map.ground, map.lighting.groundColor);
  // Smooth edges for distant trees, which are pictures.
  for (const material of map.field?.materials ?? []) {
    material.alphaToCoverage = material.alphaTest > 0;
  }
  await addDraggables(map);
  addControls(map, addDaylight(scene, map.lighting));
  animate(map);
} catch (error) {
  panel.hint.textContent = 'The world could not be shown.';
  panel.status.textContent = (error as Error).message;
}

/** For the console, and for tests. */
export { camera, scene };
