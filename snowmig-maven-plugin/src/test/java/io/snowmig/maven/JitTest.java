package io.snowmig.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JitTest {
    @Test
    void hotSpotTakesTheDirectives() {
        assumeFalse(System.getProperty("java.vm.name").contains("OpenJ9"));
        assertThat(Jit.addDirectives("compiler-directives.txt")).contains("2 compiler directives added");
        assertThat(Jit.addDirectives("no-dump-directives.txt")).contains("1 compiler directives added");
    }

    @ParameterizedTest
    @CsvSource({
        "snowmig:convert snowmig:report, -Xmx1g, true",
        "io.snowmig:snowmig-maven-plugin:0.1.0:migrate, -XX:+UseSerialGC, true",
        "snowmig:convert verify, -Xmx1g, false",
        "snowmig:convert, -XX:-TieredCompilation, false",
        "snowmig:convert, -Dmvnd.home=/opt/mvnd, false"
    })
    void onlyAJvmThatRunsNothingElseIsChanged(String goals, String argument, boolean ours) {
        assertThat(Jit.isOurs(List.of(goals.split(" ")), List.of(argument))).isEqualTo(ours);
    }
}
