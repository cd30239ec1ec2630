package io.snowmig.threads;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class BackgroundTest {
    @Test
    void aLackOfMemoryReachesTheGoalAsItself() {
        Background<String> work = Background.start(() -> {
            throw new OutOfMemoryError("heap");
        });

        assertThatThrownBy(work::get).isInstanceOf(OutOfMemoryError.class);
    }
}
