package io.snowmig.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SnowflakeJdbcTest {
    @Test
    void thePinnedDriverCanBeKeptFromLoadingItsNativeLibrary() {
        assertThat(SnowflakeJdbc.skipMinicore()).isTrue();
    }
}
