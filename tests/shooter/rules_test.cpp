#include "game_test.hpp"

#include <shooter/guns.hpp>
#include <shooter/pickups.hpp>
#include <weft/platform/image.hpp>

namespace shooter {
namespace {

class Shooter : public GameTest {
protected:
    /// An enemy that keeps still above the first player.
    Entity put_target(AssetId file = "enemies/pebble.json") { return put(file, position() + up * 250); }

    void fire_once() {
        tap(Key::Space);
        wait(0.4F);
    }
};

TEST_F(Shooter, AShipFollowsTheKeysAndStopsAtTheEdge) {
    begin_in_peace();
    const Vec2 start = position();
    hold(Key::A);
    wait(4);
    EXPECT_EQ(position().y, start.y);
    EXPECT_THAT(position().x, testing::AllOf(testing::Gt(0), testing::Lt(60)));
}

TEST_F(Shooter, ShotsThatMissAreClearedAway) {
    begin_in_peace();
    tap(Key::Space);
    EXPECT_EQ(count<Shot>(), 2U);
    wait(2);
    EXPECT_EQ(count<Shot>(), 0U);
}

TEST_F(Shooter, ShootingAnEnemyDownScoresItOnce) {
    begin_in_peace();
    const Entity pebble = put_target();
    world.get<Enemy>(pebble).armor = 1;
    fire_once();
    EXPECT_FALSE(world.alive(pebble));
    EXPECT_EQ(pilot().score, 50);
}

TEST_F(Shooter, AShotHitsOnlyOneOfTwoEnemies) {
    begin_in_peace();
    put_target();
    put_target();
    fire_once();
    EXPECT_EQ(count<Enemy>(), 1U);
}

TEST_F(Shooter, AnAsteroidTakesSeveralVolleysAndBreaksUp) {
    begin_in_peace();
    const Entity asteroid = put_target("enemies/asteroid.json");
    for (int volley = 0; volley < 4; ++volley) fire_once();
    ASSERT_TRUE(world.alive(asteroid));
    fire_once();
    EXPECT_FALSE(world.alive(asteroid));
    EXPECT_EQ(count<Enemy>(), 3U);
}

TEST_F(Shooter, AnEnemyCannotBeShotBeforeItIsInSight) {
    begin_in_peace();
    const Entity pebble = put("enemies/pebble.json", {position().x, -60});
    fire_once();
    wait(1);
    EXPECT_TRUE(world.alive(pebble));
}

TEST_F(Shooter, AStreakMultipliesTheScoreUntilTheShipIsHurt) {
    begin_in_peace();
    pilot().streak = 24;
    put_target();
    fire_once();
    EXPECT_EQ(pilot().score, 150);
    drop_on_ship("bullets/orb.json");
    EXPECT_EQ(pilot().multiplier(), 1);
}

TEST_F(Shooter, ABulletCostsOneHullAndIsUsedUp) {
    begin_in_peace();
    drop_on_ship("bullets/orb.json");
    EXPECT_EQ(ship().hull, Ship::full_hull - 1);
    EXPECT_EQ(count<Bullet>(), 0U);
}

TEST_F(Shooter, AHurtShipIsInvulnerableButOnlyBriefly) {
    begin_in_peace();
    put("bullets/orb.json", position());
    put("bullets/orb.json", position());
    wait(1);
    EXPECT_EQ(ship().hull, Ship::full_hull - 1);
    wait(0.5F);
    EXPECT_EQ(ship().hull, Ship::full_hull - 2);
}

TEST_F(Shooter, RammingHurtsBoth) {
    begin_in_peace();
    drop_on_ship("enemies/dart.json");
    EXPECT_EQ(ship().hull, Ship::full_hull - 1);
    EXPECT_EQ(count<Enemy>(), 0U);
}

TEST_F(Shooter, AShipThatStaysInAnEnemyIsHurtAgainWhenItsGraceEnds) {
    begin_in_peace();
    world.get<Enemy>(put("enemies/asteroid.json", position())).armor = 100;
    wait(1);
    EXPECT_EQ(ship().hull, Ship::full_hull - 1);
    wait(0.5F);
    EXPECT_EQ(ship().hull, Ship::full_hull - 2);
}

TEST_F(Shooter, ShotsPassThroughBulletsPickupsAndTheOtherShip) {
    begin_in_peace("Two players");
    put("bullets/orb.json", position() + Vec2{8, -80});
    put("pickups/repair.json", position() + up * 400);
    world.get<Transform>(pilot(1).ship).position = position() + up * 160;
    const Entity pebble = put("enemies/pebble.json", position() + up * 500);
    fire_once();
    wait(0.3F);
    EXPECT_FALSE(world.alive(pebble));
    EXPECT_EQ(count<Bullet>() + count<Pickup>(), 2U);
    EXPECT_EQ(ship(1).hull, Ship::full_hull);
}

TEST_F(Shooter, ABossIsHitOnItsWing) {
    begin_in_peace();
    const Entity boss = put("enemies/dreadnought.json", position() + Vec2{140, -150});
    tap(Key::Space);
    wait(0.1F);
    EXPECT_LT(world.get<Enemy>(boss).health, 1);
}

TEST_F(Shooter, AGunshipsAimedFireFindsAShipThatKeepsStill) {
    begin_in_peace();
    put("enemies/gunship.json", {200, 150});
    wait(5);
    EXPECT_LT(ship().hull, Ship::full_hull);
}

TEST_F(Shooter, ALostShipCostsALifeAndAWeaponLevelAndIsReplaced) {
    begin_in_peace();
    pilot().weapon = 3;
    destroy_ship();
    EXPECT_EQ(count<Ship>(), 0U);
    EXPECT_EQ(pilot().lives, 2);
    EXPECT_EQ(pilot().weapon, 2);

    wait(2);
    drop_on_ship("bullets/orb.json");
    EXPECT_EQ(ship().hull, Ship::full_hull);
}

TEST_F(Shooter, LosingTheLastLifeEndsTheGame) {
    begin_in_peace();
    pilot().score = 700;
    lose_every_life();
    wait(5);
    EXPECT_EQ(screen(), Screen::GameOver);
    EXPECT_EQ(count<Ship>(), 0U);
    EXPECT_EQ(world.resource<Crew>().best_score, 700);
}

TEST_F(Shooter, FireStartsAfreshButNotInTheFirstMomentsOfAGameOver) {
    begin_in_peace();
    put_target();
    pilot().score = 700;
    progress().wave = 4;
    lose_every_life();
    tap(Key::Space);
    EXPECT_EQ(screen(), Screen::GameOver);

    wait(2);
    tap(Key::RightCtrl);
    EXPECT_EQ(screen(), Screen::Playing);
    EXPECT_EQ(pilot().score, 0);
    EXPECT_EQ(pilot().lives, 3);
    EXPECT_EQ(progress().wave, 1);
    EXPECT_EQ(count<Enemy>(), 0U);
    EXPECT_EQ(world.resource<Crew>().best_score, 700);
}

TEST_F(Shooter, TheSecondPlayerJoinsByFiringAndTakesOverTheArrowKeys) {
    begin_in_peace();
    const float start = position().x;
    tap(Key::Right);
    wait(0.5F);
    const float moved = position().x;
    EXPECT_GT(moved, start);

    tap(Key::Enter);
    ASSERT_EQ(count<Ship>(), 2U);
    const float second_start = position(1).x;
    tap(Key::Right);
    EXPECT_EQ(position(0).x, moved);
    EXPECT_GT(position(1).x, second_start);
}

TEST_F(Shooter, PointsGoToWhoeverFired) {
    begin_in_peace("Two players");
    put("enemies/pebble.json", position(1) + up * 250);
    tap(Key::Enter);
    wait(0.5F);
    EXPECT_EQ(pilot(0).score, 0);
    EXPECT_EQ(pilot(1).score, 50);
}

TEST_F(Shooter, TheGameGoesOnUntilBothAreOutAndNeitherCanBuyBackIn) {
    begin_in_peace("Two players");
    lose_every_life(0);
    tap(Key::Space);
    wait(3);
    EXPECT_EQ(screen(), Screen::Playing);
    EXPECT_EQ(count<Ship>(), 1U);
    lose_every_life(1);
    EXPECT_EQ(screen(), Screen::GameOver);
}

TEST_F(Shooter, BeatingABossBringsBackAFallenFriend) {
    begin_in_peace("Two players");
    lose_every_life(1);
    world.get<Enemy>(put_target("enemies/dreadnought.json")).health = 0.001F;
    fire_once();
    EXPECT_EQ(pilot(0).lives, 4);
    wait(2);
    EXPECT_EQ(count<Ship>(), 2U);
}

TEST_F(Shooter, WeaponPickupsAddBarrelsUpToALimit) {
    begin_in_peace();
    drop_on_ship("pickups/weapon.json");
    fire_once();
    EXPECT_EQ(count<Shot>(), 4U);
    for (int more = 0; more < 5; ++more) drop_on_ship("pickups/weapon.json");
    EXPECT_EQ(pilot().weapon, best_weapon);
}

TEST_F(Shooter, APickupThatBothTouchGoesToOne) {
    begin_in_peace("Two players");
    world.get<Transform>(pilot(1).ship).position = position(0);
    drop_on_ship("pickups/weapon.json");
    EXPECT_EQ(pilot(0).weapon + pilot(1).weapon, 3);
}

TEST_F(Shooter, ARepairFillsTheHull) {
    begin_in_peace();
    ship().hull = 1;
    drop_on_ship("pickups/repair.json");
    EXPECT_EQ(ship().hull, Ship::full_hull);
}

TEST_F(Shooter, AShieldStopsBulletsUntilItRunsOut) {
    begin_in_peace();
    drop_on_ship("pickups/shield.json");
    drop_on_ship("bullets/orb.json");
    EXPECT_EQ(ship().hull, Ship::full_hull);
    EXPECT_EQ(count<Bullet>(), 0U);
    wait(shield_seconds);
    drop_on_ship("bullets/orb.json");
    EXPECT_EQ(ship().hull, Ship::full_hull - 1);
}

TEST_F(Shooter, ANovaClearsWhatIsInSight) {
    begin_in_peace();
    put("bullets/orb.json", {100, 100});
    const Entity seen = put("enemies/pebble.json", {200, 100});
    const Entity unseen = put("enemies/pebble.json", {200, -100});
    drop_on_ship("pickups/nova.json");
    EXPECT_EQ(count<Bullet>(), 0U);
    EXPECT_FALSE(world.alive(seen));
    EXPECT_TRUE(world.alive(unseen));
}

TEST_F(Shooter, EnemiesAreTougherInLaterWaves) {
    begin_in_peace();
    progress().wave = 40;
    const Entity pebble = put_target();
    fire_once();
    EXPECT_TRUE(world.alive(pebble));
}

TEST_F(Shooter, OneWhoAimsAndIsNeverHurtBeatsEveryWaveAndMeetsTheFirstWaveAgain) {
    click("One player");
    hold(Key::Space);
    bool met_boss = false;
    for (int second = 0; second < 1000 && progress().wave < 11; ++second) {
        ship().invulnerable = 2;
        for (auto [enemy, at] : world.query<const Transform, With<Enemy>>())
            world.get<Transform>(pilot().ship).position.x = at.position.x;
        met_boss = met_boss || count<Boss>() > 0;
        wait(1);
    }
    EXPECT_TRUE(met_boss);
    ASSERT_EQ(progress().wave, 11);
    EXPECT_EQ(world.get<Wave>(world.query<const Wave>().single()).name, "First contact");
}

TEST_F(Shooter, EveryPrefabFileLoadsAndNamesOnlyImagesThatExist) {
    int files = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(SHOOTER_ASSETS)) {
        if (entry.path().extension() != ".json" || entry.path().parent_path().filename() == "sheets") continue;
        ++files;
        const auto prefab = app.prefabs().get(entry.path().lexically_relative(SHOOTER_ASSETS).string());
        ASSERT_TRUE(prefab) << prefab.error().what();
        // An animated sprite has its image only once its sheet and clip are found.
        weft::Simulation stage;
        stage.assets().add_root(SHOOTER_ASSETS);
        weft::add_scene_systems(stage);
        prefab->spawn(stage.world());
        stage.start();
        for (const auto [entity, sprite] : stage.world().query<const weft::Sprite>())
            EXPECT_TRUE(app.assets().find(sprite.image)) << entry.path();
    }
    EXPECT_GT(files, 20);
}

TEST_F(Shooter, AShipLeavesAWakeAndAWreckThrowsParticlesAndShakesThePicture) {
    begin_in_peace();
    const auto& particles = app.view().resource<weft::Particles>();
    const auto& canvas = app.view().resource<weft::Canvas>();
    const std::size_t wake = particles.count(world.query<With<weft::ParticleEmitter>>().single());
    EXPECT_GT(wake, 20);
    EXPECT_EQ(particles.count(), wake);

    world.send(Struck{.enemy = put_target("enemies/wasp.json"), .damage = 100});
    app.step(3);
    EXPECT_GT(particles.count(), wake + 40);
    EXPECT_NE(canvas.camera().center, arena.center());
    wait(1);
    EXPECT_EQ(canvas.camera().center, arena.center());
}

TEST_F(Shooter, ABrightThingLightsTheSkyAroundIt) {
    begin_in_peace();
    const auto green_beside = [&](Color color) {
        const Entity block = app.view().spawn(Transform{{400, 300}}, weft::Shape::rectangle({60, 60}, color));
        app.step_seconds(0);
        app.view().destroy(block);
        return int{app.screenshot().value().at(436, 300).g};
    };
    const int unlit = green_beside(weft::colors::black);
    EXPECT_GT(green_beside(weft::colors::white), unlit + 20);
}

TEST_F(Shooter, AWaspFlapsAndBurnsInAFireballOfTheView) {
    begin_in_peace();
    const Entity wasp = put_target("enemies/wasp.json");
    app.step();
    const weft::Rect wings = world.get<weft::Sprite>(wasp).region;
    wait(0.1F);
    EXPECT_NE(world.get<weft::Sprite>(wasp).region, wings);

    world.send(Struck{.enemy = wasp, .damage = 100});
    wait(0.2F);
    const auto fireballs = app.view().query<const weft::Animation, const weft::Sprite>();
    EXPECT_EQ(fireballs.get<weft::Sprite>(fireballs.single()).image.path(), "sheets/fireball.png");
    wait(1);
    EXPECT_TRUE(fireballs.empty());
}

} // namespace
} // namespace shooter
