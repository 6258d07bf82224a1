// Samplers.
#include "objects.h"

static void destroy_sampler(void *object)
{
    cl_sampler sampler = object;
    drop(sampler->context);
}

static cl_sampler new_sampler(cl_context context, cl_bool normalized_coords,
                              cl_addressing_mode addressing_mode, cl_filter_mode filter_mode)
{
    if (!check_handle(context, CONTEXT) ||
        !require(normalized_coords <= CL_TRUE && addressing_mode >= CL_ADDRESS_NONE &&
                     addressing_mode <= CL_ADDRESS_MIRRORED_REPEAT &&
                     (filter_mode == CL_FILTER_NEAREST || filter_mode == CL_FILTER_LINEAR),
                 CL_INVALID_VALUE))
        return NULL;
    cl_sampler sampler = new_object(sizeof *sampler, SAMPLER, destroy_sampler);
    sampler->context = hold(context);
    sampler->normalized_coords = normalized_coords;
    sampler->addressing_mode = addressing_mode;
    sampler->filter_mode = filter_mode;
    return hand_out(sampler);
}

cl_sampler clCreateSampler(cl_context context, cl_bool normalized_coords,
                           cl_addressing_mode addressing_mode, cl_filter_mode filter_mode,
                           cl_int *errcode_ret)
{
    BEGIN_MAKING(SAMPLER, errcode_ret);
    return new_sampler(context, normalized_coords, addressing_mode, filter_mode);
}

cl_sampler clCreateSamplerWithProperties(cl_context context,
                                         const cl_sampler_properties *properties,
                                         cl_int *errcode_ret)
{
    BEGIN_MAKING(SAMPLER, errcode_ret);
    cl_uint values[] = {CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST}; // in the order of the names
    for (; properties != NULL && properties[0] != 0; properties += 2) {
        const cl_sampler_properties place = properties[0] - CL_SAMPLER_NORMALIZED_COORDS;
        if (!require(place < COUNT(values), CL_INVALID_VALUE))
            return NULL;
        values[place] = (cl_uint)properties[1];
    }
    return new_sampler(context, values[0], values[1], values[2]);
}

uint32_t sampler_bits(cl_sampler sampler)
{
    enum { CLK_FILTER_NEAREST = 0x10, CLK_FILTER_LINEAR = 0x20 };
    return sampler->normalized_coords | (sampler->addressing_mode - CL_ADDRESS_NONE) << 1 |
           (sampler->filter_mode == CL_FILTER_LINEAR ? CLK_FILTER_LINEAR : CLK_FILTER_NEAREST);
}

cl_int clGetSamplerInfo(cl_sampler sampler, cl_sampler_info name, size_t value_size, void *value,
                        size_t *size_ret)
{
    BEGIN_CALL();
    const Query query = {value_size, value, size_ret};
    if (!check_handle(sampler, SAMPLER))
        return call.code;
    switch (name) {
    case CL_SAMPLER_REFERENCE_COUNT:
        return ANSWER(query, cl_uint, sampler->object.references);
    case CL_SAMPLER_CONTEXT:
        return answer_handle(query, sampler->context);
    case CL_SAMPLER_NORMALIZED_COORDS:
        return ANSWER(query, cl_bool, sampler->normalized_coords);
    case CL_SAMPLER_ADDRESSING_MODE:
        return ANSWER(query, cl_addressing_mode, sampler->addressing_mode);
    case CL_SAMPLER_FILTER_MODE:
        return ANSWER(query, cl_filter_mode, sampler->filter_mode);
    default:
        return answer_unknown();
    }
}
