package io.snowmig.goal;

import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.land.LandSettings;
import io.snowmig.layer.ReplicatedSchemas;
import io.snowmig.live.ServerUrl;
import io.snowmig.parity.ParitySettings;
import io.snowmig.run.Durations;
import io.snowmig.run.Run;
import io.snowmig.run.Setting;
import io.snowmig.run.Settings;
import io.snowmig.run.Workspace;
import java.time.Duration;
import java.util.Optional;

/** The settings that say where the source's rows are, and how they are landed and compared. */
record RowChoices(Settings settings, Workspace workspace) {
    private static final int MOST_PARALLELISM = 64;

    RowChoices(Run run) {
        this(run.settings(), run.workspace());
    }

    void check() {
        Optional<ServerUrl> url = url();
        boolean named = settings.text(Setting.SOURCE_SERVER_ID).isPresent();
        if (url.isEmpty() && named) {
            throw new SnowmigException(
                    "snowmig.sourceServerId names a login, and no server is given. Set snowmig.sourceUrl.");
        }
        if (url.isPresent() && !named && !url.get().namesAuthentication()) {
            throw new SnowmigException("snowmig.sourceUrl needs a login. Put it in a <server> of settings.xml, and name"
                    + " that in snowmig.sourceServerId; or add integratedSecurity or authentication to the URL.");
        }
        replicas();
        parity();
    }

    Optional<ServerUrl> url() {
        return settings.text(Setting.SOURCE_URL).map(ServerUrl::new);
    }

    ReplicatedSchemas replicas() {
        return ReplicatedSchemas.parse(settings.list(Setting.REPLICATED_SOURCES));
    }

    /** Whether rows may come from a place that changes, and holds far more of them than files do. */
    boolean isRemote() {
        return settings.text(Setting.SOURCE_URL)
                .or(() -> settings.text(Setting.REPLICATED_SOURCES))
                .isPresent();
    }

    ParitySettings parity() {
        return new ParitySettings(
                settings.choice(Setting.FAIL_FAST, "false", "true").equals("true"),
                showValues(),
                settings.choice(Setting.HASH_ON_SERVER, "true", "false").equals("true"),
                parallelism(),
                queryTimeout(),
                workspace.scratch(),
                workspace.samples());
    }

    LandSettings landing() {
        return new LandSettings(workspace.scratch(), parallelism(), LandSettings.CHUNK_ROWS, showValues());
    }

    boolean showValues() {
        return settings.choice(Setting.SHOW_VALUES, "true", "false").equals("true");
    }

    int parallelism() {
        return settings.read(Setting.PARALLELISM, RowChoices::workers, "a number from 1 to " + MOST_PARALLELISM)
                .orElse(ParitySettings.DEFAULT_PARALLELISM);
    }

    private static int workers(String text) {
        int number = Integer.parseInt(text);
        if (number < 1 || number > MOST_PARALLELISM) {
            throw new IllegalArgumentException(text);
        }
        return number;
    }

    Duration queryTimeout() {
        return settings.read(Setting.QUERY_TIMEOUT, Durations::parse, Durations.EXPECTED)
                .orElse(ParitySettings.DEFAULT_TIMEOUT);
    }
}
