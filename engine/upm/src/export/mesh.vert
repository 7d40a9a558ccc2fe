varying vec2 uv;
varying vec4 color;
varying vec3 normal;

void main() {
    uv = gl_TexCoord.xy;
    color = gl_Color;
    normal = gl_NormalMatrix * gl_Normal;
    gl_Position = ftransform();
}
