package io.snowmig.edit;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.PatchFailedException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PatchesTest {
    @Test
    @SuppressWarnings("StringConcatToTextBlock") // The line ends are what is tested.
    void keepsLineEndsAndSaysWhenTheLastIsMissing() {
        assertThat(Patches.of("my file.sql", "a\r\nb", "a\r\nc"))
                .isEqualTo("--- a/my file.sql\t\n+++ b/my file.sql\t\n@@ -1,2 +1,2 @@\n a\r\n"
                        + "-b\n\\ No newline at end of file\n+c\n\\ No newline at end of file\n");
    }

    @Test
    void showsANewFileAndNothingOfAnUnchangedOne() {
        assertThat(Patches.of("x", null, "a\n")).isEqualTo("--- /dev/null\n+++ b/x\n@@ -0,0 +1,1 @@\n+a\n");
        assertThat(Patches.of("x", "a\n", "a\n")).isEmpty();
    }

    @Test
    void aPatchMakesTheOneTextOfTheOther() throws PatchFailedException {
        Random random = new Random(1);
        for (int i = 0; i < 500; i++) {
            List<String> before = lines(random, 0);
            List<String> after = lines(random, 3);
            String patch = Patches.of("x", String.join("\n", before) + "\n", String.join("\n", after) + "\n");

            assertThat(UnifiedDiffUtils.parseUnifiedDiff(patch.lines().toList()).applyTo(before))
                    .isEqualTo(after);
        }
    }

    private static List<String> lines(Random random, int least) {
        return random.ints(1 + random.nextInt(30), least, least + 8)
                .mapToObj(String::valueOf)
                .toList();
    }
}
