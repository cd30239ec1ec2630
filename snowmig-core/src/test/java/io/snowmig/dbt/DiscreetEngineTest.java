package io.snowmig.dbt;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiscreetEngineTest {
    private static final String HEADING = "Database Error in model card (models/card.sql)\n  ";

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEADING + "100038 (22018): Numeric value 'canary' is not recognized",
                HEADING + "100090 (42P18): Duplicate row detected during DML action\n  Row Values: [\"canary\"]",
                HEADING + "Numeric value 'canary\n002003 (42S02)' is not recognized",
                "Compilation Error in model card (models/card.sql)\n  canary is no status",
                "canary"
            })
    void aMessageThatMayQuoteDataIsWithheld(String message) {
        assertThat(DiscreetEngine.withoutValues(message))
                .contains("snowmig.showValues=false")
                .doesNotContain("canary");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEADING
                        + "002003 (42S02): SQL compilation error:\n  Object 'RAW.CARD' does not exist or not authorized.",
                "Got 3 results, configured to fail if != 0",
                "SUCCESS 12"
            })
    void aMessageThatQuotesNoneIsKept(String message) {
        assertThat(DiscreetEngine.withoutValues(message)).isEqualTo(message);
    }
}
