precision highp float;

varying vec2 uv;
varying vec4 color;
varying vec3 normal;
#ifdef HAS_MAP
uniform sampler2D tex0;
#endif

void main() {
    vec4 result = color;
#ifdef HAS_MAP
    result *= texture2D(tex0, uv);
#endif
#ifdef IS_CUT_OUT
    if (result.a < 0.5) discard;
#endif
#ifdef IS_SOLID
    result.a = 1.0;
#endif
#ifdef IS_LIT
    // A light above the eye's left shoulder.
    vec3 facing = normalize(gl_FrontFacing ? normal : -normal);
    result.rgb *= 0.4 + 0.6 * max(dot(facing, vec3(-0.36, 0.48, 0.8)), 0.0);
#endif
    gl_FragColor = result;
}
