// Makes the tests' files with the command line: `fixtures FOLDER`.
import { execFileSync } from 'node:child_process';
import { copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';

const folder = resolve(process.argv[2]);
const assets = `${process.env.POPULACE_SHARED ?? ''}/assets`;

function populace(command: string): void {
  const program = process.env.POPULACE ?? 'populace';
  execFileSync(program, command.split(' '), { cwd: folder, stdio: ['ignore', 'ignore', 'pipe'] });
}

const garden = {
  version: 1,
  name: 'valley',
  ground: { file: 'demo/valley.r16', size: [24, 24], heights: [0, 1] },
  foliage: {
    layers: [
      { name: 'lawn', density: 4, plants: ['demo/plants/grass.glb', 'demo/plants/poppy.glb'] },
      { name: 'trees', density: 0.015, spacing: 5, plants: ['demo/plants/cherry.glb'] },
    ],
  },
  buildings: [{ model: 'demo/town/cottage.glb', at: [4, -5] }],
  cameras: [{ name: 'above', eye: [0, 22, 22], look_at: [0, 0, 0] }],
};

mkdirSync(folder, { recursive: true });
writeFileSync(`${folder}/garden.json`, JSON.stringify(garden));
writeFileSync(`${folder}/path.csv`, 'x,y,z\n0,0,0\n20,1,5\n30,2,30\n10,2,50\n');
populace('demo demo');
populace(
  'dress demo/villagers/wardrobe.json --body stout_woman:tan --wear top=flannel:sky --wear hair=kerchief:ginger -o hero.glb',
);
populace('bake hero.glb --lods --socket hand* -o hero_bone.glb');
populace('bake hero.glb --encoding vertex --clips walk,wave -o hero_vertex.glb');
populace('build garden.json -o garden');
populace('export garden/valley/plants.foliage -o garden_plants.glb');
populace('sweep --profile road --path path.csv --curve smooth -o road.glb');
populace(
  'sweep --profile tunnel:6x5 --path path.csv --closed --curve linear --miter-limit 1.1 --tile 3 --rail-v -o loop.glb',
);
populace(
  'sweep --profile circle:2 --inward --crease 5 --path path.csv --curve cubic --segments 7 --frames minimal --uv stretch --no-caps -o pipe.glb',
);

// The same garden, with names that would be markup or another URL if they were not kept as text.
const markup = '<img src=x onerror="document.title=1">';
const map = JSON.parse(readFileSync(`${folder}/garden/valley/map.json`, 'utf8')) as {
  name: string;
  cameras: { name: string }[];
  buildings: { name: string; model: string }[];
};
const oddPath = 'buildings/50% #1?.glb';
populace('build garden.json -o odd --force');
copyFileSync(`${folder}/demo/town/cottage.glb`, `${folder}/odd/valley/${oddPath}`);
map.name = map.cameras[0].name = map.buildings[0].name = markup;
map.buildings[0].model = oddPath;
writeFileSync(`${folder}/odd/valley/map.json`, JSON.stringify(map));

if (existsSync(assets)) {
  copyFileSync(`${assets}/characters/kaykit-adventurers/Knight.glb`, `${folder}/knight.glb`);
  copyFileSync(`${assets}/characters/horse/horse-animations.glb`, `${folder}/horse.glb`);
  copyFileSync(`${assets}/characters/ufbx/barbarian_converted.glb`, `${folder}/morphing.glb`);
  copyFileSync(`${assets}/characters/zombie-fbx/ZombieSmooth.fbx`, `${folder}/zombie.fbx`);
  cpSync(`${assets}/modular/quaternius-fantasy`, `${folder}/fantasy`, { recursive: true });
  populace('bake zombie.fbx --clips ZombieWalk -o zombie_bone.glb');
  populace('pose zombie.fbx --clip ZombieWalk --time 0.4 -o zombie_pose.glb');
  populace('dress fantasy/Male_Ranger_Body.gltf --animations fantasy/Idle_Loop.glb -o bumpy.glb');
  populace('bake bumpy.glb -o bumpy_bone.glb');
  populace('bake knight.glb -o knight_bone.glb');
  populace('bake horse.glb morphing.glb -o mixed.glb');
}
