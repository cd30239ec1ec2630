package io.snowmig;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.text.FileTrees;
import io.snowmig.text.TextFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The README and the pages of the site. */
class ManualTest {
    private static final Path README = Path.of("../README.md");
    private static final Path PAGES = Path.of("../src/site/markdown");
    private static final Pattern LINK = Pattern.compile("\\]\\((?!http)([^)#\\s]*)(?:#([^)]+))?\\)");

    static Stream<Path> pages() {
        return Stream.concat(Stream.of(README), FileTrees.files(PAGES, folder -> false).values().stream());
    }

    @ParameterizedTest
    @MethodSource("pages")
    void eachLinkLeadsSomewhere(Path page) {
        LINK.matcher(TextFiles.read(page)).results().forEach(link -> {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(anchors(target)).as(link.group()).contains(link.group(2));
            }
        });
    }

    @Test
    void eachPageIsInTheMenuAndTheReadme() {
        Set<String> names = FileTrees.files(PAGES, folder -> false).keySet();

        assertThat(PAGES.resolveSibling("site.xml"))
                .content()
                .contains(names.stream()
                        .map(name -> '"' + name.replace(".md", ".html"))
                        .toList());
        assertThat(TextFiles.read(README))
                .contains(names.stream()
                        .filter(name -> !name.equals("index.md"))
                        .map(name -> "/" + name)
                        .toList());
    }

    private static List<String> anchors(Path page) {
        return TextFiles.read(page)
                .lines()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-'))
                .toList();
    }
}
