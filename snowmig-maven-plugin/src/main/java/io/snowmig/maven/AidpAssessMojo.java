package io.snowmig.maven;

import io.snowmig.planner.Option;
import io.snowmig.run.Workspace;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.settings.Settings;
import org.apache.maven.settings.crypto.SettingsDecrypter;
import org.jspecify.annotations.Nullable;

/** Takes the inventory of a Snowflake estate, from its DDL or from the account, which it only reads. */
@Mojo(name = "aidp-assess", requiresProject = false, threadSafe = true)
public final class AidpAssessMojo extends AidpMojo {
    /** The server of settings.xml that holds the login. */
    @Parameter(property = "snowmig.sourceServerId")
    private @Nullable String sourceServerId;

    /** The limit for each read of the account, such as 90s. The default is 10m. */
    @Parameter(property = "snowmig.timeout")
    private @Nullable String timeout;

    @Parameter(defaultValue = "${settings}", readonly = true)
    private @Nullable Settings settings;

    @Inject
    private @Nullable SettingsDecrypter decrypter;

    @Override
    void run(Workspace workspace) {
        Map<Option, @Nullable String> given = new EnumMap<>(Option.class);
        given.put(Option.SOURCE_SERVER_ID, sourceServerId);
        given.put(Option.TIMEOUT, timeout);
        planner(workspace, given)
                .assess(id -> settings == null || decrypter == null
                        ? Optional.empty()
                        : new Logins(settings, decrypter).find(id));
    }
}
