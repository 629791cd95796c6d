"""The yardstick: one still frame of the Descent page, written the usual way and run with Streamlit's defaults."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from plotly.subplots import make_subplots

from lr_core import GradientDescent, LogisticCost, minimize
from lr_core.datasets import generate


@st.cache_data
def data():
    X, y = generate("overlapping")
    return (X - X.mean(axis=0)) / X.std(axis=0), y


@st.cache_data
def surface():
    w1, w2 = np.linspace(-1.5, 4.5, 80), np.linspace(-3.5, 1.5, 80)
    return w1, w2, LogisticCost(*data()).value(np.stack([*np.meshgrid(w1, w2), np.zeros((80, 80))], axis=-1))


st.set_page_config(layout="wide")
rate = 10 ** st.sidebar.slider("Learning rate", -1.0, 0.7, 0.0, 0.001)
X, y = data()
trace = minimize(LogisticCost(X, y), GradientDescent(rate), [-0.5, -1, 0], 200)
w1, w2, costs = surface()
(a, b, c), ends = trace.thetas[-1], np.array([-3, 3])

figure = make_subplots(2, 2, specs=[[{"rowspan": 2}, {}], [None, {}]])
figure.add_trace(go.Contour(x=w1, y=w2, z=costs, showscale=False), 1, 1)
figure.add_trace(go.Scatter(x=trace.thetas[:, 0], y=trace.thetas[:, 1], mode="lines+markers"), 1, 1)
figure.add_trace(go.Scatter(x=X[:, 0], y=X[:, 1], mode="markers", marker_color=y), 1, 2)
figure.add_trace(go.Scatter(x=ends, y=-(a * ends + c) / b, mode="lines"), 1, 2)
figure.add_trace(go.Scatter(y=trace.values, mode="lines"), 2, 2)
figure.update_layout(title=f"rate {rate}", height=600, showlegend=False)
st.plotly_chart(figure, key="picture")
