"""Small files that claim, or unpack to, more than a limit allows."""

import struct
from typing import Any

import inputs
from formats import Fbx, Glb, Packed, Record, deflated_zeros, packed, png_chunk, varint


def shown(glb: Glb, positions: int, nodes: int = 1, **primitive: Any) -> bytes:
    attributes = {"POSITION": positions, "NORMAL": positions}
    mesh = glb.add("meshes", primitives=[{"attributes": attributes, **primitive}])
    for _ in range(nodes):
        glb.add("nodes", mesh=mesh)
    return glb.to_bytes()


def points(glb: Glb, count: int, **more: Any) -> int:
    return glb.add("accessors", componentType=5126, type="VEC3", count=count, **more)


def no_data(count: int, nodes: int = 1, mode: int = 4) -> bytes:
    glb = Glb()
    return shown(glb, points(glb, count), nodes, mode=mode)


def many_triangles(count: int, nodes: int) -> bytes:
    glb = Glb()
    corners = glb.add("accessors", componentType=5125, type="SCALAR", count=3 * count)
    return shown(glb, points(glb, 1000), nodes, indices=corners)


def no_data_in_parts(count: int, parts: int) -> bytes:
    glb = Glb()
    zeros = points(glb, count)
    for _ in range(parts - 1):
        shown(glb, zeros)
    return shown(glb, zeros)


def sparse(count: int) -> bytes:
    glb = Glb()
    view = glb.view(bytes(12))
    return shown(glb, points(glb, count, sparse={
        "count": 1, "indices": {"bufferView": view, "componentType": 5125},
        "values": {"bufferView": view}}))


def instanced(side: int, copies: int, normals: bool = True) -> bytes:
    glb = Glb()
    mesh = inputs.add_grid(glb, side)
    if not normals:
        del glb.json["meshes"][0]["primitives"][0]["attributes"]["NORMAL"]
    glb.add("nodes", mesh=mesh, extensions={
        "EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": points(glb, copies)}}})
    return glb.to_bytes()


def meshopt(count: int, views: int = 1, mode: int = 4) -> bytes:
    """`count` zero vertices in a true stream, which each view unpacks again."""
    glb = Glb()
    stream = b"\xa0" + bytes(-(-count // 64) * 12 + 32)
    glb.json = {**glb.json, "buffers": [{"byteLength": len(stream)}, {"byteLength": 12 * count}]}
    glb.binary += stream + bytes(-len(stream) % 4)
    for _ in range(views):
        glb.add("bufferViews", buffer=1, byteLength=12 * count, extensions={
            "EXT_meshopt_compression": {"buffer": 0, "byteLength": len(stream), "byteStride": 12,
                                        "mode": "ATTRIBUTES", "count": count}})
    return shown(glb, points(glb, count, bufferView=0), mode=mode)


def draco(vertices: int, faces: int, edgebreaker: bool) -> bytes:
    """The glTF owns up to three vertices, and the stream's header says otherwise."""
    if edgebreaker:
        counts = b"\1\0\0\0" + varint(vertices) + varint(faces) + b"\0" + varint(faces) + b"\0"
    else:
        counts = b"\0\0\0" + varint(faces) + varint(vertices) + b"\0"
    glb = Glb()
    view = glb.view(b"DRACO\2\2\1" + counts + bytes(64))
    return shown(glb, points(glb, 3), extensions={
        "KHR_draco_mesh_compression": {"bufferView": view, "attributes": {"POSITION": 0}}})


def linked_buffer(name: str, size: int) -> bytes:
    glb = Glb()
    inputs.add_grid(glb, 2)
    glb.add("nodes", mesh=0)
    glb.add("buffers", uri=name, byteLength=size)
    return glb.to_bytes()


def textured(image: bytes) -> bytes:
    glb = Glb()
    glb.add("nodes", mesh=inputs.add_grid(glb, 2))
    texture = glb.add("textures", source=glb.add("images", bufferView=glb.view(image)))
    glb.json["meshes"][0]["primitives"][0]["material"] = glb.add(
        "materials", emissiveTexture={"index": texture})
    return glb.to_bytes()


def node_chain(depth: int) -> bytes:
    glb = Glb()
    for node in range(1, depth):
        glb.add("nodes", children=[node])
    glb.add("nodes", mesh=inputs.add_grid(glb, 2))
    return glb.to_bytes()


def fbx_zeros(code: str, count: int) -> Packed:
    return Packed(code, count, deflated_zeros(count * struct.calcsize(code)))


def fbx_mesh(vertices: int = 3, copies: int = 1, normals: tuple[int, ...] = (),
             joints: int = 0) -> bytes:
    """`normals` has the count of numbers in each layer of them."""
    fbx = Fbx()
    layers = [Record("LayerElementNormal", [i], [Record("Normals", [fbx_zeros("d", count)])])
              for i, count in enumerate(normals)]
    mesh = fbx.mesh(fbx_zeros("d", 3 * vertices), packed("i", [0, 1, -3]), *layers)
    for _ in range(copies - 1):
        fbx.link(mesh, fbx.add("Model", "Mesh", 0))
    skin = fbx.add("Deformer", "Skin", mesh) if joints else 0
    for _ in range(joints):
        fbx.link(fbx.add("Model", "LimbNode", 0), fbx.add("Deformer", "Cluster", skin))
    return fbx.to_bytes()


def fbx_chain(depth: int) -> bytes:
    fbx = Fbx()
    for parent in range(depth):
        fbx.add("Model", "Null", parent)
    return fbx.to_bytes()


def collada_joints(count: int) -> str:
    """Each moves a vertex of its own."""
    side = int(count**0.5) + 1
    joints = '<input semantic="JOINT" source="#j"'
    identity = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 "
    skin = "".join([
        '<library_controllers><controller id="c"><skin source="#g0">',
        inputs.collada_source("j", " ".join(f"j{j}" for j in range(count)), count, 1, "J", "name"),
        inputs.collada_source("b", identity * count, count, 16, "TRANSFORM", "float4x4"),
        inputs.collada_source("w", "1", 1, 1, "WEIGHT"),
        f'<joints>{joints}/><input semantic="INV_BIND_MATRIX" source="#b"/></joints>',
        f'<vertex_weights count="{side**2}">{joints} offset="0"/>',
        f'<input semantic="WEIGHT" source="#w" offset="1"/><vcount>{"1 " * side**2}</vcount><v>',
        *(f"{v % count} 0 " for v in range(side**2)),
        "</v></vertex_weights></skin></controller></library_controllers>"])
    nodes = "".join(f'<node id="j{j}" sid="j{j}"/>' for j in range(count))
    return inputs.collada(side, nodes + '<node><instance_controller url="#c"/></node>', skin)


def collada_nest(side: int, levels: int) -> str:
    """Ten to the power of `levels` copies of a mesh."""
    nodes = '<node id="n0"><instance_geometry url="#g0"/></node>' + "".join(
        f'<node id="n{i + 1}">' + f'<instance_node url="#n{i}"/>' * 10 + "</node>"
        for i in range(levels))
    return inputs.collada(side, f'<node><instance_node url="#n{levels}"/></node>',
                          f"<library_nodes>{nodes}</library_nodes>")


def svg_nest(levels: int, leaf: str) -> str:
    groups = (f'<g id="n{i + 1}">' + f'<use href="#n{i}"/>' * 10 + "</g>" for i in range(levels))
    return inputs.svg(f'<defs><g id="n0">{leaf}</g>{"".join(groups)}</defs>'
                      f'<use href="#n{levels}"/>')


def entities(root: str) -> str:
    """A document type in which `&e12;` is a million million letters."""
    nest = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))
    return f'<?xml version="1.0"?><!DOCTYPE {root} [<!ENTITY e0 "a">{nest}]>'


def png_text(kind: bytes, head: bytes) -> bytes:
    """Chunks that each unpack to 1.5 GB."""
    return png_chunk(kind, head + deflated_zeros(1_500_000_000)) * (1 if kind == b"iCCP" else 3)


def jpeg(side: int) -> bytes:
    return b"\xff\xd8\xff\xc0" + struct.pack(">HBHHB3B", 11, 8, side, side, 1, 1, 0x11, 0)


def webp(side: int) -> bytes:
    canvas = bytes(4) + (side - 1).to_bytes(3, "little") * 2
    return b"RIFF" + struct.pack("<I4s4sI", 22, b"WEBP", b"VP8X", 10) + canvas


def bmp(side: int) -> bytes:
    return b"BM" + struct.pack("<IIIIiiHH", 54, 0, 54, 40, side, side, 1, 24) + bytes(24)


def tga(side: int) -> bytes:
    return struct.pack("<BBB9xHHBB", 0, 0, 10, side, side, 24, 0) + b"\xff\0\0\0" * 100
