"""Emulates pads with umockdev. Prints the test bed's folder, then obeys lines of input."""
import ast
import ctypes
import os
import struct
import sys

lib = ctypes.CDLL("libumockdev.so.0")
lib.umockdev_testbed_new.restype = ctypes.c_void_p
lib.umockdev_testbed_get_root_dir.restype = ctypes.c_char_p
bed = ctypes.c_void_p(lib.umockdev_testbed_new())
root = lib.umockdev_testbed_get_root_dir(bed).decode()


def call(name, *arguments):
    encoded = [a.encode() if isinstance(a, str) else a for a in arguments]
    return getattr(lib, "umockdev_testbed_" + name)(bed, *encoded)


def bits(length, numbers):
    return sum(1 << n for n in numbers).to_bytes(length, "little").hex()


def ioctls(ids, buttons, axes):
    yield "EVIOCGID 0 " + struct.pack("4H", *ids).hex()
    yield "EVIOCGNAME 4 " + b"Pad".ljust(128, b"\0").hex()
    yield "EVIOCGBIT(1) 96 " + bits(96, buttons)
    yield "EVIOCGBIT(3) 8 " + bits(8, [code for code, _, _ in axes])
    for code, low, high in axes:
        yield f"EVIOCGABS({code}) 0 " + struct.pack("6i", 0, low, high, 0, 0, 0).hex()


print(root, flush=True)
known = set()
for line in sys.stdin:
    order, pad, *details = line.split(maxsplit=2)
    node, path = f"/dev/input/event{pad}", f"/devices/virtual/input/input{pad}/event{pad}"
    if order == "plug" and pad not in known:
        known.add(pad)
        with open(f"{root}/{pad}.ioctl", "w") as file:
            file.writelines(answer + "\n" for answer in ioctls(*ast.literal_eval(details[0])))
        assert call("load_ioctl", node, file.name, None)
        # Adding a device announces it.
        assert call("add_from_string", f"P: {path}\nN: {node[5:]}\nE: SUBSYSTEM=input\n"
                    f"E: DEVNAME={node}\nE: ID_INPUT_JOYSTICK=1\nA: dev=13:{64 + int(pad)}\n", None)
    elif order == "send":
        for event in ast.literal_eval(details[0]):
            report = struct.pack("llHHi", 0, 0, *event) + struct.pack("llHHi", 0, 0, 0, 0, 0)
            os.write(call("get_dev_fd", node), report)
    else:
        call("uevent", "/sys" + path, "add" if order == "plug" else "remove")
    print("done", flush=True)
