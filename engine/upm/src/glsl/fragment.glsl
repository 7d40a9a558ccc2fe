// What only a fragment shader has.

vec4 gl_FragCoord, gl_FragColor;
vec4 gl_FragData[1];
vec2 gl_PointCoord;
bool gl_FrontFacing;

vec4 texture2D(sampler2D slot, vec2 uv, float bias) { return gl_Read(slot, uv, bias, true); }
vec4 texture2DProj(sampler2D slot, vec3 uv, float bias) { return gl_Read(slot, uv.xy / uv.z, bias, true); }
vec4 texture2DProj(sampler2D slot, vec4 uv, float bias) { return gl_Read(slot, uv.xy / uv.w, bias, true); }
vec4 texture2DLodEXT(sampler2D slot, vec2 uv, float level) { return gl_Read(slot, uv, level, false); }

// OpenGL's rows run upwards.
float dFdy(float value) { return -gl_GivenDfdy(value); }
vec2 dFdy(vec2 value) { return -gl_GivenDfdy(value); }
vec3 dFdy(vec3 value) { return -gl_GivenDfdy(value); }
vec4 dFdy(vec4 value) { return -gl_GivenDfdy(value); }
