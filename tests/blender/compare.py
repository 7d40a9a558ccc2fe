"""Draws gallery materials on a ball, and has Cycles render the exported GLB under the same light.

    blender --background --factory-startup --python tests/blender/compare.py -- WERKBANK NEW_FOLDER

The folder gets both pictures of each, side by side with Werkbank's on the left.
"""
import math
import subprocess
import sys
import tomllib
import uuid
from pathlib import Path

import bpy
import numpy

numpy.bool = bool  # The glTF importer of Blender 3 still uses it.
WERKBANK, FOLDER = (Path(it).resolve() for it in sys.argv[-2:])
MATERIALS = ["hammered-copper", "brick-wall", "cobbled-street"]
SIDE, DISTANCE, ANGLE, ELEVATION = 256, 2.2, 30, 50


def werkbank(*arguments):
    return subprocess.run([WERKBANK, *map(str, arguments)], check=True, stdout=subprocess.PIPE, text=True).stdout


def document(name, kind, links, body):
    link = lambda alias, file: f'{alias} = {{ guid = "{tomllib.loads(file.read_text())["guid"]}" }}\n'
    use = lambda alias: f'op.{alias} = {{ kind = "link", to = "{alias}" }}\n'
    head = f'format = 1\nguid = "{uuid.uuid4()}"\nname = "{name}"\napp = "{kind}"\nobject = "{kind}"\ngraph.root = "out"\n'
    file = FOLDER / f"{name}.frd"
    file.write_text(head + "".join(map(use, links)) + body + "[links]\n" + "".join(link(*it) for it in links.items()))
    return file


def save(pixels, file, kind):
    image = bpy.data.images.new(file.name, pixels.shape[1], pixels.shape[0], float_buffer=kind == "HDR")
    image.pixels, image.filepath_raw, image.file_format = pixels.ravel(), str(file), kind
    image.save()


def load(file):
    return numpy.array(bpy.data.images.load(str(file)).pixels).reshape(SIDE, SIDE, 4)


def panorama():
    """A bluish sky with a warm window of 6 towards +X."""
    pixels = numpy.ones((64, 128, 4))
    pixels[..., :3] = numpy.linspace(0.03, 0.4, 64)[:, None, None] * [0.8, 0.9, 1]
    pixels[34:44, 98:112, :3] = [6, 5, 4]
    save(pixels, FOLDER / "room.hdr", "HDR")
    return FOLDER / "room.hdr"


def ours(mesh, room, elevation):
    scene = document(f"{mesh.stem}-{elevation}", "scene", {"ball": mesh, "room": room}, f"""
op.put = {{ kind = "scene.mesh", in.mesh = "ball" }}
op.around = {{ kind = "scene.environment", in.source = "put", in.panorama = "room", background = "none" }}
op.sun = {{ kind = "scene.sun", in.source = "around", elevation = {elevation}, azimuth = 0 }}
op.tone = {{ kind = "scene.tone", in.source = "sun", curve = "clip" }}
op.out = {{ kind = "scene.camera", in.source = "tone", position = [0, 0, {DISTANCE}], angle = {ANGLE} }}
""")
    werkbank("render", scene, "-o", scene.with_suffix(".png"), "--size", f"{SIDE}x{SIDE}")
    return load(scene.with_suffix(".png"))


def theirs(glb, hdr):
    """Blender has Z up, and the middle of a panorama towards +X."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(glb))
    scene = bpy.context.scene
    bpy.ops.object.camera_add(location=(0, -DISTANCE, 0), rotation=(math.pi / 2, 0, 0))
    scene.camera = bpy.context.object
    scene.camera.data.angle = math.radians(ANGLE)
    bpy.ops.object.light_add(type="SUN", rotation=(math.radians(90 - ELEVATION), 0, 0))
    bpy.context.object.data.energy = math.pi
    scene.world = bpy.data.worlds.new("room")
    scene.world.use_nodes = True
    tree = scene.world.node_tree
    picture = tree.nodes.new("ShaderNodeTexEnvironment")
    picture.image, picture.texture_mapping.rotation = bpy.data.images.load(str(hdr)), (0, 0, -math.pi / 2)
    tree.links.new(picture.outputs[0], tree.nodes["Background"].inputs[0])
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 32, False
    scene.view_settings.view_transform, scene.render.film_transparent = "Standard", True
    scene.render.resolution_x = scene.render.resolution_y = SIDE
    scene.render.filepath = str(glb.with_suffix(".cycles.png"))
    bpy.ops.render.render(write_still=True)
    return load(scene.render.filepath)


def relief(picture):
    """How much brighter each pixel is than those a little above and below it."""
    grey = picture[..., :3].mean(2)
    return grey - sum(numpy.roll(grey, step, 0) for step in range(-4, 5)) / 9


werkbank("new", FOLDER, "--gallery")
hdr = panorama()
room = Path(werkbank("import", FOLDER, hdr).strip())
for name in MATERIALS:
    mesh = document(f"{name}-ball", "mesh", {"look": next(FOLDER.rglob(f"{name}.frd"))}, """
op.ball = { kind = "mesh.sphere", sides = 96, rings = 48 }
op.out = { kind = "mesh.material", in.source = "ball", in.material = "look" }
""")
    werkbank("export", mesh, "-o", mesh.with_suffix(".glb"))
    cycles = theirs(mesh.with_suffix(".glb"), hdr)
    own, from_below = (ours(mesh, room, it) for it in (ELEVATION, -ELEVATION))
    save(numpy.hstack([own, cycles]), FOLDER / f"{name}-both.png", "PNG")
    inside = numpy.hypot(*(numpy.indices((SIDE, SIDE)) - SIDE / 2)) < 0.4 * SIDE
    difference = 255 * (own - cycles)[inside][:, :3]
    alike, control = (numpy.corrcoef(relief(it)[inside], relief(cycles)[inside])[0, 1] for it in (own, from_below))
    print(f"{name}: {abs(difference).mean():.1f} of 255 levels apart, {difference.mean():+.1f} on average;",
          f"reliefs correlate by {alike:.2f}, and by {control:.2f} with our sun from below")
