// Max pooling keeps the largest of each square of 2 x 2 pixels.
//   in   [planes][side][side]            side is even
//   out  [planes][side / 2][side / 2]

// Returns the index in `in` of a square's maximum, its "winner". In a tie, the first pixel wins.
int winner(__global const float *in, int plane, int row, int col, int side)
{
    const int corner = (plane * side + 2 * row) * side + 2 * col;
    int best = corner;
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++)
            if (in[corner + i * side + j] > in[best])
                best = corner + i * side + j;
    return best;
}

// Range: side / 2 x side / 2 x planes, a work-item for each element of out.
__kernel void pool_forward(__global const float *in, __global float *out, int side)
{
    const int col = get_global_id(0), row = get_global_id(1), plane = get_global_id(2);
    const int squares = side / 2;
    if (col < squares && row < squares)
        out[(plane * squares + row) * squares + col] = in[winner(in, plane, row, col, side)];
}

// Range: side x side x planes, a work-item for each element of in. Only a winner gets a gradient.
__kernel void pool_backward(__global const float *in, __global const float *d_out,
                            __global float *d_in, int side)
{
    const int x = get_global_id(0), y = get_global_id(1), plane = get_global_id(2);
    if (x >= side || y >= side)
        return;
    const int squares = side / 2, here = (plane * side + y) * side + x;
    const bool has_won = winner(in, plane, y / 2, x / 2, side) == here;
    d_in[here] = has_won ? d_out[(plane * squares + y / 2) * squares + x / 2] : 0.0f;
}
