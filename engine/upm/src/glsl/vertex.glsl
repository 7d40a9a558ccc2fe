// What only a vertex shader has.

vec4 gl_Vertex, gl_TexCoord, gl_Color, gl_Position;
vec3 gl_Normal;
float gl_PointSize;

vec4 ftransform() { return gl_ModelViewProjectionMatrix * gl_Vertex; }
