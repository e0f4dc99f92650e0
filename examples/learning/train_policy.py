"""Trains a linear policy with REINFORCE against random play, then counts its wins.

python examples/learning/train_policy.py [GAME] [TRAINING_GAMES]
"""

import sys

import numpy as np

import playspec
from playspec.adapters import pettingzoo_env

LEARNING_RATE, TEST_GAMES = 0.1, 400


def play(env, weights, learner, dice):
    """Gives the learner's reward, and the gradient of the log of the chance of its moves."""
    env.reset()
    gradient = np.zeros_like(weights)
    for agent in env.agent_iter():
        seen, reward, is_over, _, _ = env.last()
        if is_over:
            if agent == learner:
                return reward, gradient
            env.step(None)
            continue
        legal = np.flatnonzero(seen["action_mask"])
        if agent != learner:
            env.step(dice.choice(legal))
            continue
        numbers = np.tanh(seen["observation"])
        logits = weights[agent_number(agent), legal] @ numbers
        chances = np.exp(logits - logits.max())
        chances /= chances.sum()
        action = dice.choice(legal, p=chances)
        gradient[agent_number(agent), legal] += np.outer((legal == action) - chances, numbers)
        env.step(action)


def agent_number(agent):
    return int(agent.removeprefix("player_"))


def main(game="tic-tac-toe", training_games=3000):
    env, dice = pettingzoo_env(playspec.load(game)), np.random.default_rng(1)
    env.reset(seed=1)
    agents = env.possible_agents
    weights = np.zeros((len(agents), env.action_space(agents[0]).n, len(env.columns)))
    usual = dict.fromkeys(agents, 0.0)

    def test(when):
        rewards = [play(env, weights, agents[n % len(agents)], dice)[0] for n in range(TEST_GAMES)]
        won, lost = rewards.count(1), rewards.count(-1)
        print(f"{when} training: won {won} and lost {lost} of {TEST_GAMES} games against random")

    test("Before")
    for number in range(int(training_games)):
        learner = agents[number % len(agents)]
        reward, gradient = play(env, weights, learner, dice)
        weights += LEARNING_RATE * (reward - usual[learner]) * gradient
        usual[learner] += 0.02 * (reward - usual[learner])
    test("After")


if __name__ == "__main__":
    main(*sys.argv[1:])
