// What every shader may use beyond GLSL 450. The stages that call it set the matrices.

mat4 gl_ModelViewMatrix, gl_ProjectionMatrix, gl_ModelViewProjectionMatrix;
mat4 gl_ModelViewMatrixInverse, gl_ProjectionMatrixInverse, gl_ModelViewProjectionMatrixInverse;
mat3 gl_NormalMatrix;

struct gl_DepthRangeParameters { float near; float far; float diff; };
const gl_DepthRangeParameters gl_DepthRange = gl_DepthRangeParameters(0.0, 1.0, 1.0);
const int gl_MaxTextureImageUnits = 8;
const int gl_MaxVaryingVectors = 10;
const int gl_MaxDrawBuffers = 1;

// All loops of one vertex or pixel share these turns.
int gl_Turns = 16384;
bool gl_MayGoOn() { gl_Turns -= 1; return gl_Turns >= 0; }

// It only stands in for the one that has the textures.
vec4 gl_Read(sampler2D slot, vec2 uv, float level, bool is_bias) { return vec4(1.0); }

vec4 texture2D(sampler2D slot, vec2 uv) { return gl_Read(slot, uv, 0.0, true); }
vec4 texture2DProj(sampler2D slot, vec3 uv) { return gl_Read(slot, uv.xy / uv.z, 0.0, true); }
vec4 texture2DProj(sampler2D slot, vec4 uv) { return gl_Read(slot, uv.xy / uv.w, 0.0, true); }
vec4 texture2DLod(sampler2D slot, vec2 uv, float level) { return gl_Read(slot, uv, level, false); }
vec4 texture2DProjLod(sampler2D slot, vec3 uv, float level) { return gl_Read(slot, uv.xy / uv.z, level, false); }
vec4 texture2DProjLod(sampler2D slot, vec4 uv, float level) { return gl_Read(slot, uv.xy / uv.w, level, false); }

mat2 matrixCompMult(mat2 a, mat2 b) { return mat2(a[0] * b[0], a[1] * b[1]); }
mat3 matrixCompMult(mat3 a, mat3 b) { return mat3(a[0] * b[0], a[1] * b[1], a[2] * b[2]); }
mat4 matrixCompMult(mat4 a, mat4 b) { return mat4(a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]); }
