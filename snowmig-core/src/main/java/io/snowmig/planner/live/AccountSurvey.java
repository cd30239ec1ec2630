package io.snowmig.planner.live;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.snowmig.diagnostic.Log;
import io.snowmig.planner.ddl.Account;
import io.snowmig.planner.ddl.Assets;
import io.snowmig.planner.ddl.Translations;
import io.snowmig.planner.estate.Assessment;
import io.snowmig.planner.estate.Assessment.Remark;
import io.snowmig.planner.estate.Name;
import io.snowmig.planner.live.Reads.Row;
import io.snowmig.threads.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Assesses what the session's role can see of an account. */
public final class AccountSurvey {
    private static final String USAGE = " FROM SNOWFLAKE.ACCOUNT_USAGE.";

    private final Account account = new Account();
    private final Listings listings;
    private final Log log;

    public AccountSurvey(Reads reads, Log log) {
        listings = new Listings(reads);
        this.log = log;
    }

    /** @param only the one database to read; empty for all that the account owns */
    public Assessment assess(String only) {
        List<String> databases = only.isEmpty() ? databases() : List.of(only);
        for (String database : databases) {
            log.info("Reading the database " + database);
            new DatabaseSurvey(listings, account, Name.of(database)).read();
        }
        volumes();
        shares(only);
        boolean complete = lineage();
        boolean policiesKnown = policies();
        String source = only.isEmpty() ? "a Snowflake account" : "the Snowflake database " + only;
        return Workers.run(() -> Assets.assess(
                account,
                Translations.unplanned(),
                source,
                complete ? Assessment.COMPLETE : Assessment.PARTIAL,
                policiesKnown,
                listings.unread()));
    }

    /** Databases that come from a share or an application are someone else's to migrate. */
    private List<String> databases() {
        List<String> own = new ArrayList<>();
        for (Row database : listings.paged("the databases", "SHOW DATABASES")) {
            boolean foreign = Set.of("IMPORTED DATABASE", "APPLICATION").contains(database.get("kind"));
            if (foreign) {
                account.other("IMPORTED DATABASE", Name.of(database.get("name")));
            } else {
                own.add(database.get("name"));
            }
        }
        return own;
    }

    private void volumes() {
        for (Name volume : account.namesOf("EXTERNAL VOLUME")) {
            List<Row> properties =
                    listings.select("the external volume " + volume, "DESCRIBE EXTERNAL VOLUME " + volume.sql());
            properties.stream()
                    .filter(row -> row.get("property").equals("STORAGE_LOCATION_1"))
                    .forEach(row -> {
                        try {
                            String url = new ObjectMapper()
                                    .readTree(row.get("property_value"))
                                    .path("STORAGE_BASE_URL")
                                    .asText();
                            account.other("EXTERNAL VOLUME", volume).set("STORAGE_LOCATIONS.STORAGE_BASE_URL", url);
                        } catch (JsonProcessingException e) {
                            listings.unread()
                                    .add(new Remark("the external volume " + volume, "Its location is not JSON."));
                        }
                    });
        }
    }

    private void shares(String only) {
        for (Row share : listings.paged("the shares", "SHOW SHARES")) {
            if (share.get("kind").equals("OUTBOUND") && (only.isEmpty() || only.equals(share.get("database_name")))) {
                String name = share.get("name");
                List<Name> objects =
                        listings
                                .select(
                                        "the objects of the share " + name,
                                        "DESCRIBE SHARE " + Name.of(name).sql())
                                .stream()
                                .filter(object -> object.get("kind").matches(".*(TABLE|VIEW)"))
                                .map(object -> Name.stored(object.get("name")))
                                .toList();
                account.addShare(
                        name,
                        Stream.of(share.get("to").split(",", -1))
                                .map(String::strip)
                                .filter(to -> !to.isEmpty())
                                .toList(),
                        objects);
            }
        }
    }

    private boolean lineage() {
        Optional<List<Row>> rows = listings.attempt(
                "the lineage in ACCOUNT_USAGE",
                "SELECT REFERENCING_DATABASE, REFERENCING_SCHEMA, REFERENCING_OBJECT_NAME, REFERENCED_DATABASE, REFERENCED_SCHEMA,"
                        + " REFERENCED_OBJECT_NAME" + USAGE + "OBJECT_DEPENDENCIES"
                        + " WHERE REFERENCED_OBJECT_DOMAIN LIKE '%TABLE' OR REFERENCED_OBJECT_DOMAIN LIKE '%VIEW'");
        for (Row row : rows.orElse(List.of())) {
            Optional.ofNullable(account.find(name(row, "referencing_")))
                    .ifPresent(reader -> reader.addRead(name(row, "referenced_")));
        }
        return rows.isPresent();
    }

    private static Name name(Row row, String side) {
        return Name.of(row.get(side + "database"), row.get(side + "schema"), row.get(side + "object_name"));
    }

    private boolean policies() {
        Optional<List<Row>> rows = listings.attempt(
                "the policies in ACCOUNT_USAGE",
                "SELECT POLICY_KIND, POLICY_NAME, REF_DATABASE_NAME, REF_SCHEMA_NAME, REF_ENTITY_NAME, REF_COLUMN_NAME"
                        + USAGE + "POLICY_REFERENCES ORDER BY 1, 2, 6");
        for (Row row : rows.orElse(List.of())) {
            Optional.ofNullable(account.find(Name.of(
                            row.get("ref_database_name"), row.get("ref_schema_name"), row.get("ref_entity_name"))))
                    .ifPresent(guarded -> guarded.traits()
                            .addPolicy(
                                    row.get("policy_kind")
                                            .toLowerCase(Locale.ROOT)
                                            .replace('_', ' '),
                                    row.get("policy_name"),
                                    row.get("ref_column_name")));
        }
        return rows.isPresent();
    }
}
