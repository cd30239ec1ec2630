package io.snowmig.dialect.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReluctanceTest {
    private static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group() + " " + match.group(1))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a(.*?)b", "(.+?)ab", "/\\*(.*?)\\*/", "(?s)b(.*?)abc", "([ab]+?)c.", "c(.*?)$"})
    void theGreedyPatternMatchesTheSame(String reluctant) {
        String greedy = String.join("", Reluctance.removed(Regex.atoms(reluctant)));
        assertThat(greedy).doesNotContain("*?", "+?");
        Random random = new Random(1);
        for (int i = 0; i < 3000; i++) {
            String text = random.ints(random.nextInt(14), 0, 8)
                    .mapToObj(at -> "aabbc/*\n".substring(at, at + 1))
                    .collect(Collectors.joining());
            assertThat(matches(greedy, text)).as(text).isEqualTo(matches(reluctant, text));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"(.*?)a\\d", "(.*?)aa", "(?i)(.*?)a", "(.*?)*/", "(.*?)a?"})
    void oneThatMayStopAtSeveralPlacesStays(String reluctant) {
        assertThat(String.join("", Reluctance.removed(Regex.atoms(reluctant)))).isEqualTo(reluctant);
    }
}
