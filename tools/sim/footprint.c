// Keeps the sorted list of the cells that one work-group touches.
#include <string.h>

#include "counts.h"

// Returns the place of the first cell at or beyond this offset.
static size_t find_cell(const Footprint *footprint, uint64_t offset)
{
    size_t low = 0, high = (size_t)footprint->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (footprint->cells[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void touch_cells(Footprint *footprint, uint64_t start, uint64_t size, uint64_t pieces)
{
    size_t i = find_cell(footprint, start);
    for (uint64_t offset = start; offset < start + pieces * size; offset += size) {
        while (i < footprint->count && footprint->cells[i].offset < offset)
            i++;
        Cell *cell = &footprint->cells[i];
        if (i < footprint->count && cell->offset == offset) {
            cell->touches += cell->touches < UINT32_MAX;
        } else if (footprint->count == MAX_CELLS || offset > UINT32_MAX) {
            footprint->dropped++;
        } else {
            memmove(cell + 1, cell, ((size_t)footprint->count++ - i) * sizeof *cell);
            *cell = (Cell){(uint32_t)offset, 1};
        }
    }
}
