package io.snowmig.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.MustacheException;
import io.snowmig.text.Resources;
import io.snowmig.text.WholeFiles;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * The text of report.html: one file that loads nothing. The verdict is in the markup, for viewers that run no script;
 * the rest is data, from which the script draws only the part that is looked at.
 */
public final class HtmlReport {
    private static final List<String> SCRIPTS =
            List.of("elements.js", "listing.js", "layout.js", "graph.js", "views.js");
    private static final int MOST_WITHOUT_SCRIPT = 100;

    private static final ObjectWriter JSON =
            new ObjectMapper().writer().with(new MarkupEscapes()).without(JsonGenerator.Feature.AUTO_CLOSE_TARGET);

    private HtmlReport() {}

    /** Streams the page, which may be large. */
    public static void write(Path file, Page page) {
        try {
            WholeFiles.write(file, out -> {
                Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
                render(page, text);
                text.flush();
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (MustacheException e) {
            throw e.getCause() instanceof IOException failure ? new UncheckedIOException(failure) : e;
        }
    }

    public static String of(Page page) {
        StringWriter text = new StringWriter();
        render(page, text);
        return text.toString();
    }

    private static void render(Page page, Writer out) {
        String style = resource("page.css");
        String script =
                SCRIPTS.stream().map(HtmlReport::resource).collect(Collectors.joining("\n", "'use strict';\n", ""));
        List<Page.Item> worst = page.objects().stream()
                .filter(item -> item.tone() == Page.Tone.BAD || item.tone() == Page.Tone.DOUBT)
                .sorted(Comparator.comparing(Page.Item::tone))
                .limit(MOST_WITHOUT_SCRIPT)
                .toList();
        Mustache.Lambda data = (fragment, text) -> JSON.writeValue(text, page);
        Map<String, Object> values = Map.of(
                "page", page,
                "worst", worst,
                "style", style,
                "styleHash", hash(style),
                "script", script,
                "scriptHash", hash(script),
                "data", data);
        Mustache.compiler().compile(resource("page.mustache")).execute(values, out);
    }

    /** With no {@code <} in the data, nothing can end its element. */
    private static final class MarkupEscapes extends CharacterEscapes {
        private static final long serialVersionUID = 1L;

        @Override
        public int[] getEscapeCodesForAscii() {
            int[] codes = standardAsciiEscapesForJSON();
            codes['<'] = ESCAPE_STANDARD;
            return codes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int character) {
            return null;
        }
    }

    /** A browser hashes the text with its line ends made LF. */
    private static String resource(String name) {
        return Resources.read(HtmlReport.class, name).replace("\r\n", "\n");
    }

    /** By which the page's security policy allows this text, and no other. */
    private static String hash(String text) {
        return Base64.getEncoder().encodeToString(DigestUtils.sha256(text));
    }
}
