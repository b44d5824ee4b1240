/* The requests that concern the running game. */
#include "routes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

reply answer_game(page *server, const request *asked)
{
    (void)asked;
    client_game game;
    client_shaders drawn;
    client_fault fault;
    if (!client_find_game(server->folder, &game, &fault) ||
        !client_drawn(server->folder, &drawn, &fault))
        return reply_client_fault(&fault);
    json_t *both =
        json_pack("{so so}", "game", client_game_json(&game), "drawn", client_shaders_json(&drawn));
    client_shaders_free(&drawn);
    return reply_json(both);
}

/* Over loopback, plain pixels arrive sooner than a PNG can be made. */
reply answer_picture(page *server, const request *asked)
{
    (void)asked;
    client_picture picture;
    client_fault fault;
    if (!client_take_picture(server->folder, &picture, &fault))
        return reply_client_fault(&fault);
    contents pixels = {(char *)picture.pixels, (size_t)picture.width * picture.height * 3};
    reply outcome = reply_bytes("application/octet-stream", pixels);
    outcome.header = "Picture-Width";
    snprintf(outcome.header_value, sizeof outcome.header_value, "%u", picture.width);
    return outcome;
}

reply answer_pick(page *server, const request *asked)
{
    uint32_t x;
    uint32_t y;
    if (!client_read_coordinate(argument(asked, "x"), '\0', &x) ||
        !client_read_coordinate(argument(asked, "y"), '\0', &y))
        return reply_refusal(HTTP_BAD_REQUEST, "x and y must be a pixel's column and row");
    client_shaders shaders;
    client_fault fault;
    if (!client_pick(server->folder, x, y, &shaders, &fault))
        return reply_client_fault(&fault);
    json_t *list = client_shaders_json(&shaders);
    client_shaders_free(&shaders);
    return reply_json(list);
}

reply answer_start(page *server, const request *asked)
{
    (void)asked;
    if (!server->game.words)
        return reply_refusal(HTTP_BAD_REQUEST, "liveshader was given no command to start");
    int error = command_start(&server->game);
    return error ? reply_refusal(HTTP_FAILED, "cannot run %s: %s", server->game.words[0],
                                 strerror(error))
                 : reply_done();
}
