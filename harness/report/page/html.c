#include "harness/report/page/html.h"

#include "common/text.h"

#include <stdarg.h>
#include <string.h>

static void write_escaped(FILE *page, const char *text) {
    char *printable = hm_printable(text);
    for (const char *c = printable; *c; c++) {
        if (strchr("<>&\"'", *c))
            fprintf(page, "&#%d;", *c);
        else
            fputc(*c, page);
    }
    free(printable);
}

void hm_html(FILE *page, const char *markup, ...) {
    va_list texts;
    va_start(texts, markup);
    for (const char *slot; (slot = strstr(markup, "%s")); markup = slot + 2) {
        fwrite(markup, 1, (size_t)(slot - markup), page);
        write_escaped(page, va_arg(texts, const char *));
    }
    va_end(texts);
    fputs(markup, page);
}

void hm_html_lines(FILE *page, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\t\r\n");
        char *piece = hm_format("%.*s", (int)length, text);
        write_escaped(page, piece);
        free(piece);
        text += length;
        if (*text)
            fputc(*text++, page);
    }
}

void hm_html_base64(FILE *page, const char *text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0, size = strlen(text); at < size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (at + i < size ? (unsigned char)text[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            fputc(at + i <= size ? digits[bits >> (18 - 6 * i) & 63] : '=', page);
    }
}

void hm_html_contender(FILE *page, const hm_contender *contender) {
    fprintf(page, "<i class=\"%s\" style=\"color:#%06x\"></i>", contender->peer ? "peer" : "ours",
            contender->color);
    write_escaped(page, contender->name);
}
