"""Emulates Xbox 360 pads with umockdev. Prints the test bed's folder, then obeys lines of input."""
import ctypes
import os
import struct
import sys

lib = ctypes.CDLL("libumockdev.so.0")
lib.umockdev_testbed_new.restype = ctypes.c_void_p
lib.umockdev_testbed_get_root_dir.restype = ctypes.c_char_p
bed = ctypes.c_void_p(lib.umockdev_testbed_new())
root = lib.umockdev_testbed_get_root_dir(bed).decode()
AXES = [*range(6), 16, 17]
BUTTONS = [304, 305, 307, 308, 310, 311, *range(314, 319), 0x2CF]


def call(name, *arguments):
    encoded = [a.encode() if isinstance(a, str) else a for a in arguments]
    return getattr(lib, "umockdev_testbed_" + name)(bed, *encoded)


def bits(length, numbers):
    return sum(1 << n for n in numbers).to_bytes(length, "little").hex()


def ioctls():
    yield "EVIOCGID 0 " + struct.pack("4H", 3, 0x45E, 0x28E, 0x114).hex()
    yield "EVIOCGNAME 4 " + b"Pad".ljust(128, b"\0").hex()
    yield "EVIOCGBIT(1) 96 " + bits(96, BUTTONS)
    yield "EVIOCGBIT(3) 8 " + bits(8, AXES)
    for axis in AXES:
        low, high = (-1, 1) if axis > 15 else (0, 255) if axis in (2, 5) else (-32768, 32767)
        yield f"EVIOCGABS({axis}) 0 " + struct.pack("6i", 0, low, high, 0, 0, 0).hex()


with open(root + "/pad.ioctl", "w") as file:
    file.writelines(line + "\n" for line in ioctls())
print(root, flush=True)

known = set()
for line in sys.stdin:
    order, pad, *numbers = line.split()
    node, path = f"/dev/input/event{pad}", f"/devices/virtual/input/input{pad}/event{pad}"
    if order == "plug" and pad not in known:
        known.add(pad)
        assert call("load_ioctl", node, root + "/pad.ioctl", None)
        # Adding a device announces it.
        assert call("add_from_string", f"P: {path}\nN: {node[5:]}\nE: SUBSYSTEM=input\n"
                    f"E: DEVNAME={node}\nE: ID_INPUT_JOYSTICK=1\nA: dev=13:{64 + int(pad)}\n", None)
    elif order == "send":
        event = struct.pack("llHHi", 0, 0, *map(int, numbers))
        os.write(call("get_dev_fd", node), event + struct.pack("llHHi", 0, 0, 0, 0, 0))
    else:
        call("uevent", "/sys" + path, "add" if order == "plug" else "remove")
    print("done", flush=True)
