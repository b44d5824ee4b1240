/* Asks for the presented picture, and turns it into sRGB and PNG. */
#include "channel.h"
#include "fault.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHANNELS = 3,
    WIDEST_FIELD = 16,
    EXPONENT_BITS = 5,
    LEVELS = 1 << 14, /* of linear light: enough to reach every sRGB value */
};

/* Tables, since a power for each of eight million pixels would take seconds. */
typedef struct decoder {
    float values[CHANNELS][1 << WIDEST_FIELD]; /* 1 is white; linear unless the picture is sRGB */
    uint8_t bytes[LEVELS + 1];
} decoder;

static float read_float(uint32_t field, int bits)
{
    bool has_sign = bits == WIDEST_FIELD;
    int fraction_bits = bits - EXPONENT_BITS - has_sign;
    uint32_t fraction = field & ((1U << fraction_bits) - 1);
    int exponent = (int)(field >> fraction_bits) & 31;
    if ((has_sign && field >> (bits - 1)) || (exponent == 31 && fraction))
        return 0;
    if (exponent)
        fraction |= 1U << fraction_bits;
    return ldexpf((float)fraction, (exponent ? exponent : 1) - 15 - fraction_bits);
}

/* SMPTE ST 2084, with the white of ITU-R BT.2408. */
static float decode_hdr10(float signal)
{
    float root = powf(signal, 1 / 78.84375F);
    float ratio = fmaxf(root - 0.8359375F, 0) / (18.8515625F - 18.6875F * root);
    return powf(ratio, 1 / 0.1593017578125F) * 10000 / 203;
}

static float encode_srgb(float light)
{
    return light <= 0.0031308F ? light * 12.92F : 1.055F * powf(light, 1 / 2.4F) - 0.055F;
}

static void fill_decoder(decoder *tables, const wire_picture *sent)
{
    for (int channel = 0; channel < CHANNELS; channel++) {
        int bits = sent->layout.bits[channel];
        uint32_t largest = (1U << bits) - 1;
        for (uint32_t field = 0; field <= largest; field++) {
            float value =
                sent->layout.is_float ? read_float(field, bits) : (float)field / (float)largest;
            tables->values[channel][field] =
                sent->encoding == WIRE_HDR10 ? decode_hdr10(fminf(value, 1)) : value;
        }
    }
    for (int level = 0; level <= LEVELS; level++) {
        float value = (float)level / LEVELS;
        tables->bytes[level] =
            (uint8_t)lroundf(255 * (sent->encoding == WIRE_SRGB ? value : encode_srgb(value)));
    }
}

static void decode_pixel(const decoder *tables, const wire_picture *sent, const uint8_t *from,
                         uint8_t *to)
{
    static const float bt2020_to_srgb[CHANNELS][CHANNELS] = {{1.6605F, -0.5876F, -0.0729F},
                                                             {-0.1246F, 1.1329F, -0.0083F},
                                                             {-0.0182F, -0.1006F, 1.1188F}};
    const wire_layout *layout = &sent->layout;
    uint64_t pixel = 0;
    for (int i = 0; i < layout->bytes; i++)
        pixel |= (uint64_t)from[i] << 8 * i;
    float color[CHANNELS];
    for (int i = 0; i < CHANNELS; i++)
        color[i] = tables->values[i][pixel >> layout->first_bit[i] & ((1U << layout->bits[i]) - 1)];
    for (int i = 0; i < CHANNELS; i++) {
        const float *row = bt2020_to_srgb[i];
        float value = color[i];
        if (sent->encoding == WIRE_HDR10)
            value = row[0] * color[0] + row[1] * color[1] + row[2] * color[2];
        to[i] = tables->bytes[value >= 1 ? LEVELS : value > 0 ? (int)(value * LEVELS) : 0];
    }
}

static bool is_sound(const wire_picture *sent, size_t size)
{
    if (size < sizeof *sent)
        return false;
    const wire_layout *layout = &sent->layout;
    for (int i = 0; i < CHANNELS; i++)
        if (layout->bits[i] <= (layout->is_float ? EXPONENT_BITS : 0) ||
            layout->bits[i] > WIDEST_FIELD ||
            layout->first_bit[i] + layout->bits[i] > 8 * layout->bytes)
            return false;
    return layout->bytes <= sizeof(uint64_t) && sent->width && sent->height &&
           (uint64_t)sent->width * sent->height == (size - sizeof *sent) / layout->bytes;
}

static bool decode(const wire_picture *sent, client_picture *picture, client_fault *fault)
{
    size_t count = (size_t)sent->width * sent->height;
    decoder *tables = malloc(sizeof *tables);
    uint8_t *pixels = tables ? malloc(count * CHANNELS) : NULL;
    if (pixels) {
        fill_decoder(tables, sent);
        const uint8_t *from = (const uint8_t *)(sent + 1);
        for (size_t i = 0; i < count; i++)
            decode_pixel(tables, sent, from + i * sent->layout.bytes, pixels + i * CHANNELS);
        *picture = (client_picture){sent->width, sent->height, pixels};
    }
    free(tables);
    return pixels || client_fail_for_memory(fault);
}

bool client_take_picture(const char *folder, client_picture *picture, client_fault *fault)
{
    void *body;
    size_t size;
    if (!channel_ask(folder, (wire_question){.topic = WIRE_PICTURE}, &body, &size, fault))
        return false;
    bool decoded = is_sound(body, size)
                       ? decode(body, picture, fault)
                       : client_fail(fault, CLIENT_NO_ANSWER, "the game sent a faulty picture");
    free(body);
    return decoded;
}

bool client_picture_png(const client_picture *picture, void **png, size_t *size,
                        client_fault *fault)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = picture->width,
                       .height = picture->height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t room = PNG_IMAGE_PNG_SIZE_MAX(image);
    *png = malloc(room);
    if (!*png)
        return client_fail_for_memory(fault);
    if (!png_image_write_to_memory(&image, *png, &room, false, picture->pixels, 0, NULL)) {
        free(*png);
        return client_fail(fault, CLIENT_FAILED, "cannot make a PNG: %s", image.message);
    }
    *size = room;
    return true;
}

void client_picture_free(client_picture *picture)
{
    free(picture->pixels);
    *picture = (client_picture){0};
}
