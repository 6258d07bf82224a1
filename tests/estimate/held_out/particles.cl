// Moving 2M particles of 8 floats each by one step: new position from position and velocity.

typedef struct {
    float x, y, z, mass, vx, vy, vz, charge;
} Particle;

//> structs/groups_of_8 2M 8 floats:16M floats:6M 0.01f
//> structs 2M 256 floats:16M floats:6M 0.01f
__kernel void structs(__global const Particle *in, __global float *out, float dt)
{
    const int i = get_global_id(0);
    out[3 * i] = in[i].x + dt * in[i].vx;
    out[3 * i + 1] = in[i].y + dt * in[i].vy;
    out[3 * i + 2] = in[i].z + dt * in[i].vz;
}

//> batches 32K 128 floats:16M floats:6M 0.01f 64
__kernel void batches(__global const Particle *in, __global float *out, float dt, int count)
{
    const int first = get_global_id(0) * count;
    for (int i = first; i < first + count; i++) {
        const Particle p = in[i];
        out[3 * i] = p.x + dt * p.vx;
        out[3 * i + 1] = p.y + dt * p.vy;
        out[3 * i + 2] = p.z + dt * p.vz;
    }
}

//> arrays 2M 256 floats:16M floats:6M 0.01f
__kernel void arrays(__global const float *in, __global float *out, float dt)
{
    const int i = get_global_id(0), n = get_global_size(0);
    for (int axis = 0; axis < 3; axis++)
        out[axis * n + i] = in[axis * n + i] + dt * in[(axis + 4) * n + i];
}
