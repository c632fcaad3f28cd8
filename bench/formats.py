"""The least that it takes to write each binary format, right or wrong."""

import json
import struct
import zlib
from array import array
from dataclasses import dataclass
from typing import Any, Iterable, Sequence


class Glb:
    """`json` is the document, which callers fill in."""

    def __init__(self) -> None:
        self.json: dict[str, Any] = {"asset": {"version": "2.0"}}
        self.binary = bytearray()

    def add(self, section: str, **item: Any) -> int:
        self.json.setdefault(section, []).append(item)
        return len(self.json[section]) - 1

    def view(self, data: bytes) -> int:
        offset = len(self.binary)
        self.binary += data + bytes(-len(data) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=offset, byteLength=len(data))

    def accessor(self, values: Iterable[float], width: int, code: str = "f") -> int:
        numbers = array(code, values)
        return self.add("accessors", bufferView=self.view(numbers.tobytes()),
                        componentType={"f": 5126, "I": 5125, "H": 5123}[code],
                        type={1: "SCALAR", 16: "MAT4"}.get(width, f"VEC{width}"),
                        count=len(numbers) // width)

    def to_bytes(self) -> bytes:
        self.json.setdefault("buffers", [{"byteLength": len(self.binary)}])
        text = json.dumps(self.json).encode()
        text += b" " * (-len(text) % 4)
        return b"".join([struct.pack("<4sII", b"glTF", 2, 28 + len(text) + len(self.binary)),
                         struct.pack("<I4s", len(text), b"JSON"), text,
                         struct.pack("<I4s", len(self.binary), b"BIN"), self.binary])


def deflated_zeros(size: int) -> bytes:
    """A true zlib stream, made by repeating one megabyte's."""
    def block(count: int, mode: int) -> bytes:
        packer = zlib.compressobj(9, wbits=-15)
        return packer.compress(bytes(count)) + packer.flush(mode)

    whole, rest = divmod(size, 1 << 20)
    return (b"\x78\xda" + block(1 << 20, zlib.Z_FULL_FLUSH) * whole + block(rest, zlib.Z_FINISH) +
            struct.pack(">HH", size % 65521, 1))


def varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + varint(number // 128)


def png_chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(width: int, height: int, bits: int = 8, rows: bytes = b"", extra: bytes = b"") -> bytes:
    """Grey. Each of `rows` starts with a filter byte; without them it is black."""
    data = zlib.compress(rows, 1) if rows else deflated_zeros(height * (1 + width * bits // 8))
    header = struct.pack(">IIBBBBB", width, height, bits, 0, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR", header) + extra + png_chunk(b"IDAT", data) +
            png_chunk(b"IEND", b""))


def exr(width: int, height: int, channels: int = 1, rows: Sequence[bytes] = ()) -> bytes:
    """Float scanlines. Without `rows` they are zeros, with ZIP compression."""
    def attribute(name: str, kind: str, value: bytes) -> bytes:
        return f"{name}\0{kind}\0".encode() + struct.pack("<I", len(value)) + value

    names = b"".join(f"Y{c:03}\0".encode() + struct.pack("<4I", 2, 0, 1, 1)
                     for c in range(channels))
    window = struct.pack("<4i", 0, 0, width - 1, height - 1)
    head = b"".join([
        b"\x76\x2f\x31\x01\x02\0\0\0", attribute("channels", "chlist", names + b"\0"),
        attribute("compression", "compression", b"\0" if rows else b"\3"),
        attribute("dataWindow", "box2i", window), attribute("displayWindow", "box2i", window),
        attribute("lineOrder", "lineOrder", b"\0"),
        attribute("pixelAspectRatio", "float", struct.pack("<f", 1)),
        attribute("screenWindowCenter", "v2f", bytes(8)),
        attribute("screenWindowWidth", "float", struct.pack("<f", 1)), b"\0"])
    step = 1 if rows else 16
    blocks = rows or [deflated_zeros(64 * width * channels)] * (height // 16)
    start, size = len(head) + 8 * len(blocks), 8 + len(blocks[0])
    return b"".join([head, *(struct.pack("<Q", start + i * size) for i in range(len(blocks))),
                     *(struct.pack("<II", i * step, len(b)) + b for i, b in enumerate(blocks))])


@dataclass
class Packed:
    """An FBX array, deflated."""
    code: str
    count: int
    data: bytes


def packed(code: str, values: Iterable[float]) -> Packed:
    numbers = array(code, values)
    return Packed(code, len(numbers), zlib.compress(numbers.tobytes(), 1))


@dataclass
class Record:
    name: str
    values: Sequence[int | str | Packed] = ()
    children: Sequence["Record"] = ()

    def write(self, out: bytearray) -> None:
        start = len(out)
        out += bytes(12) + bytes([len(self.name)]) + self.name.encode()
        first = len(out)
        for value in self.values:
            if isinstance(value, Packed):
                out += value.code.encode() + struct.pack("<III", value.count, 1, len(value.data))
                out += value.data
            elif isinstance(value, str):
                out += b"S" + struct.pack("<I", len(value)) + value.encode()
            else:
                out += struct.pack("<ci" if self.name == "FBXVersion" else "<cq",
                                   b"I" if self.name == "FBXVersion" else b"L", value)
        length = len(out) - first
        for child in self.children:
            child.write(out)
        out += bytes(13 if self.children else 0)
        out[start:start + 12] = struct.pack("<III", len(out), len(self.values), length)


class Fbx:
    def __init__(self) -> None:
        self.objects: list[Record] = []
        self.links: list[Record] = []

    def add(self, kind: str, subkind: str, owner: int, *children: Record) -> int:
        number = len(self.objects) + 1
        self.objects.append(Record(kind, [number, f"n{number}\0\1{kind}", subkind],
                                   children or [Record("Version", [1])]))
        self.link(number, owner)
        return number

    def link(self, source: int, owner: int) -> None:
        self.links.append(Record("C", ["OO", source, owner]))

    def mesh(self, vertices: Packed, corners: Packed, *more: Record) -> int:
        return self.add("Geometry", "Mesh", self.add("Model", "Mesh", 0),
                        Record("Vertices", [vertices]), Record("PolygonVertexIndex", [corners]),
                        *more)

    def to_bytes(self) -> bytes:
        out = bytearray(b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400))
        Record("FBXHeaderExtension", [], [Record("FBXVersion", [7400])]).write(out)
        Record("Objects", [], self.objects).write(out)
        Record("Connections", [], self.links).write(out)
        return bytes(out + bytes(13))
